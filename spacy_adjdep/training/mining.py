"""What raw text tells for free: its phrases, and which words go together."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from spacy_nominals.shards import Workers

from ..counts import DESCRIBED, NOUN_NOUN, SUBJECT, Pair
from ..matcher import adjective_at, kinds_of, noun_after, noun_before
from ..occurrences import find_occurrences
from ..phrases import Phrase, adjective_term, noun_term
from ..words import Word, split_words

SHARD_LINES = 2000
_STARTS_ADJECTIVE = re.compile("(?<![の名可状頭動副度に])[い無連状可]")


@dataclass
class Mined:
    phrases: dict[tuple[str, ...], Phrase] = field(default_factory=dict)
    """By their parts as written."""
    pairs: Counter[Pair] = field(default_factory=Counter)


def mine(texts: Iterable[str], workers: Workers) -> Mined:
    texts = iter(texts)
    total = Mined()
    for part in workers.map(_mine_shard, iter(lambda: list(islice(texts, SHARD_LINES)), [])):
        total.phrases.update(part.phrases)
        total.pairs.update(part.pairs)
    return total


def _mine_shard(texts: list[str]) -> Mined:
    mined = Mined()
    for text in texts:
        mined.pairs.update(_pairs(split_words(text)))
        mined.phrases.update((found.parts(text), found.phrase) for found in find_occurrences(text))
    return mined


def _pairs(words: list[Word]) -> Iterable[Pair]:
    kinds = kinds_of(words)
    for index, word in enumerate(words):
        if word.text in ("の", "が") and (left := noun_before(kinds, index)):
            first = noun_term(words[left]).head
            if adjective := adjective_at(kinds, index + 1, predicate=True):
                if word.text == "が":
                    yield SUBJECT, first, adjective_term(words[adjective.stem]).head
            elif word.text == "の" and (right := noun_after(kinds, index + 1)):
                yield NOUN_NOUN, first, noun_term(words[right]).head
    for start in _STARTS_ADJECTIVE.finditer(kinds):
        adjective = adjective_at(kinds, start.start())
        if adjective and (right := noun_after(kinds, adjective.whole.stop)):
            yield DESCRIBED, noun_term(words[right]).head, adjective_term(words[adjective.stem]).head
