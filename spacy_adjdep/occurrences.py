"""The phrases of a text, by character offsets."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from .matcher import Adjective, Match, find_matches
from .phrases import Phrase, adjective_term, noun_term
from .words import Word, split_words

Offsets = tuple[int, int]
# An adjective seldom describes a noun that only says what kind the next one is: 柔らかいゴム製のボール.
KIND_SUFFIXES = frozenset(["製", "造り", "建て", "用", "向け", "入り", "式", "風", "型", "状"])
# Nor a species, in 大きな栗の木.
PLANT_NOUNS = frozenset(["木", "樹", "大木", "老木", "幹", "切り株"])


class Noun(NamedTuple):
    whole: Offsets
    head: Offsets


class Occurrence(NamedTuple):
    phrase: Phrase
    n1: Noun
    adj: Offsets
    n2: Noun
    joined: list[Offsets]
    """The main word of each adjective that the label speaks of."""
    further: list[Offsets]
    """The main word of each later adjective."""
    beyond: Noun | None
    """The noun of a following `の N3`."""
    leans_on_beyond: bool
    """Whether N2 and N3 are one name for a thing."""


def find_occurrences(text: str) -> list[Occurrence]:
    if "の" not in text:
        return []
    words = split_words(text)
    matches = list(find_matches(words))
    starts = [0, *accumulate([len(word.text) for word in words])] if matches else []
    return [_occurrence(match, words, starts) for match in matches]


def occurrence_within(occurrences: Sequence[Occurrence], start: int, end: int) -> Occurrence | None:
    """The first phrase whose の lies inside these characters."""
    index = bisect_right(occurrences, start, key=lambda occurrence: occurrence.n1.whole[1])
    return occurrences[index] if index < len(occurrences) and occurrences[index].adj[0] < end else None


def parse_phrase(n1: str, adj: str, n2: str) -> Phrase | None:
    """The phrase with these parts, or None if they are not the construction. The な may be left out."""
    for ending in ("", "な"):
        for found in find_occurrences(f"{n1}の{adj}{ending}{n2}"):
            if found.n1.whole[1] <= len(n1) < found.adj[0] <= len(n1) + len(adj):
                return found.phrase
    return None


def _occurrence(match: Match, words: Sequence[Word], starts: Sequence[int]) -> Occurrence:
    def noun(part: slice) -> Noun:
        head = part.stop - (2 if words[part.stop - 1].kind == "」" else 1)
        return Noun((starts[part.start], starts[part.stop]), (starts[head], starts[head + 1]))

    def main_word(adjective: Adjective) -> Offsets:
        last = adjective.stem.stop - 1
        index = last - 1 if words[last].kind in "的様尾イクカ" and last > adjective.stem.start else last
        return starts[index], starts[index + 1]

    n2 = noun_term(words[match.n2])
    leans = match.n3 is not None and (
        (n2.ending in KIND_SUFFIXES and n2.compound != n2.ending) or words[match.n3.start].norm in PLANT_NOUNS
    )
    return Occurrence(
        Phrase(noun_term(words[match.n1]), adjective_term(words[match.joined[0].stem]), n2),
        noun(match.n1),
        (starts[match.joined[0].whole.start], starts[match.joined[-1].whole.stop]),
        noun(match.n2),
        [main_word(adjective) for adjective in match.joined],
        [main_word(adjective) for adjective in match.further],
        noun(match.n3) if match.n3 else None,
        leans,
    )
