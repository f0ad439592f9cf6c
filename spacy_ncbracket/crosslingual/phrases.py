"""The compounds and two-word phrases of English segments, as the shipped tagger finds them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..finder import find_compounds
from .layouts import MAX_TABLE_WORDS

# Not single letters, placeholders such as X1, file names or addresses.
_PLAIN_WORD = re.compile(r"(?!x\d)[^\W_][^\W_]+(?:-[^\W_]+)*|[^\W_](?:-[^\W_]+)+")


class Phrase(NamedTuple):
    words: tuple[str, ...]
    offsets: tuple[tuple[int, int], ...]


def find_phrases(texts: Sequence[str]) -> list[list[Phrase]]:
    return [list(phrases_of(doc)) for doc in _pipeline().pipe(texts)]


def phrases_of(doc: Doc) -> Iterator[Phrase]:
    """Each run of nouns, with its adjectives and without."""
    compounds = find_compounds(doc, adjectives=True, min_words=2)
    if any(len(compound) > 2 for compound in compounds):
        compounds += find_compounds(doc, min_words=2)
    for offsets, compound in {
        tuple((w.start_char, w.end_char) for w in words): words for words in compounds
    }.items():
        words = tuple(word.text.lower() for word in compound)
        if len(words) <= MAX_TABLE_WORDS and all(map(_PLAIN_WORD.fullmatch, words)):
            yield Phrase(words, offsets)


@cache
def _pipeline() -> Language:
    from ..tagger import tagging_pipeline

    return tagging_pipeline()
