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
OUTER_MODIFIERS = frozenset(["adjective", "past", "verb", "genitive", "determiner"])
MAX_LEAD_WORDS = 3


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
    lead: int
    """Where the word that modifies N1 begins, or else N1."""
    leans_on_beyond: bool
    """Whether N2 and N3 are one name for a thing."""

    def parts(self, text: str) -> tuple[str, ...]:
        """N1, the adjective and N2 as they are written; N1 with the word that modifies it."""
        return text[self.lead : self.n1.whole[1]], text[slice(*self.adj)], text[slice(*self.n2.whole)]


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


def complete_phrase(n1: str, adj: str, n2: str) -> tuple[tuple[str, ...], Phrase] | None:
    """The parts, with any な that was left out, and their phrase; None if they are not the construction."""
    for whole in (adj, f"{adj}な"):
        for found in find_occurrences(f"{n1}の{whole}{n2}"):
            if found.n1.whole[1] <= len(n1) < found.adj[0] <= len(n1) + len(adj):
                return (n1, whole, n2), found.phrase
    return None


def parse_phrase(n1: str, adj: str, n2: str) -> Phrase | None:
    completed = complete_phrase(n1, adj, n2)
    return completed[1] if completed else None


def _occurrence(match: Match, words: Sequence[Word], starts: Sequence[int]) -> Occurrence:
    def noun(part: slice) -> Noun:
        head = part.stop - (2 if words[part.stop - 1].kind == "」" else 1)
        return Noun((starts[part.start], starts[part.stop]), (starts[head], starts[head + 1]))

    def main_word(adjective: Adjective) -> Offsets:
        last = adjective.stem.stop - 1
        index = last - 1 if words[last].kind in "的様尾イクカ用" and last > adjective.stem.start else last
        return starts[index], starts[index + 1]

    n1 = noun_term(words[match.n1], words[match.n1.start - 1] if match.n1.start else None)
    n2 = noun_term(words[match.n2])
    leans = match.n3 is not None and (
        (n2.ending in KIND_SUFFIXES and n2.compound != n2.ending) or words[match.n3.start].norm in PLANT_NOUNS
    )
    return Occurrence(
        Phrase(n1, adjective_term(words[match.joined[0].stem]), n2),
        noun(match.n1),
        (starts[match.joined[0].whole.start], starts[match.joined[-1].whole.stop]),
        noun(match.n2),
        [main_word(adjective) for adjective in match.joined],
        [main_word(adjective) for adjective in match.further],
        noun(match.n3) if match.n3 else None,
        starts[_lead(match, words) if n1.modifier in OUTER_MODIFIERS else match.n1.start],
        leans,
    )


def _lead(match: Match, words: Sequence[Word]) -> int:
    """Back from N1 over endings and particles, to a word that can stand alone."""
    index = match.n1.start - 1
    while index > max(0, match.n1.start - MAX_LEAD_WORDS) and words[index].tag.startswith(("助", "接尾辞")):
        index -= 1
    return index
