"""What raw text tells for free: its phrases, and which words go together."""

import re
from collections import Counter
from collections.abc import Iterable

from ..matcher import adjective_at, kinds_of, noun_after, noun_before
from ..phrases import adjective_term, noun_term
from ..words import Word, split_words

NOUN_NOUN, DESCRIBED, SUBJECT = "no", "described", "subject"
Pair = tuple[str, str, str]
"""A relation and two heads: X の Y; a noun and an adjective before it; a noun and its predicate after が."""

_STARTS_ADJECTIVE = re.compile("(?<![の名可状頭動副度に])[い無連状可]")


def count_pairs(lines: Iterable[str]) -> Counter[Pair]:
    counts: Counter[Pair] = Counter()
    for line in lines:
        counts.update(_pairs(split_words(line)))
    return counts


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
