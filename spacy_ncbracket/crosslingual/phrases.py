"""The compounds and two-word phrases of English segments, as the shipped tagger finds them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..finder import find_compounds
from ..folding import fold
from .layouts import MAX_TABLE_WORDS

# A false compound costs a table more than a missed one.
MIN_CONFIDENCE = 0.75
# Not single letters, placeholders such as X1, file names or addresses.
_PLAIN_WORD = re.compile(r"(?!x\d)[^\W_][^\W_]+(?:-[^\W_]+)*|[^\W_](?:-[^\W_]+)+")
# At the start of a menu item or a tool tip these are verbs, though a tagger sees a row of nouns.
_COMMANDS = frozenset(
    """
    add adjust align analyze apply attach browse cancel cause center change check clean clear close collapse
    compute configure convert copy create crop cut decrease define delete develop disable display download
    draw duplicate edit editing embed enable enter erase expand export extract fill filter find finish flip
    force format generate hide highlight import increase insert install invert launch limit link list load
    loading lock mark match merge move open opening paste pick play print read record redirect refresh
    reload remove rename render replace resample reset resize restore return reverse rotate run save scale
    scan search select send set show skip snap sort specify split start stop store strip swap switch toggle
    trim type update use view write zoom
    """.split()  # noqa: SIM905
)


class Phrase(NamedTuple):
    words: tuple[str, ...]
    offsets: tuple[tuple[int, int], ...]


def find_phrases(texts: Sequence[str]) -> list[list[Phrase]]:
    return [list(phrases_of(doc)) for doc in _pipeline().pipe(texts)]


def phrases_of(doc: Doc) -> Iterator[Phrase]:
    """Each run of nouns, with its adjectives and without, and each lone noun with its nearest adjective."""
    longest = find_compounds(doc, adjectives=True, min_words=2)
    has_long = any(len(phrase) > 2 for phrase in longest)
    runs = {run[-1].end: run for run in (find_compounds(doc, min_words=2) if has_long else ())}
    for phrase in longest:
        run = runs.get(phrase[-1].end)
        for spans in [phrase[-2:]] if not run else [run] if len(run) == len(phrase) else [phrase, run]:
            words = tuple(span.text.lower() for span in spans)
            is_command = spans[0].start == 0 and fold(words[0]) in _COMMANDS
            if len(words) <= MAX_TABLE_WORDS and not is_command and all(map(_PLAIN_WORD.fullmatch, words)):
                yield Phrase(words, tuple((span.start_char, span.end_char) for span in spans))


@cache
def _pipeline() -> Language:
    from ..tagger import tagging_pipeline

    return tagging_pipeline(min_confidence=MIN_CONFIDENCE)
