"""Find a compound in a translation: the strongest matches of its words that stand close together."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from .languages import closes_compounds, is_function_word, tokenize
from .layouts import COPIED, HYPHEN, MARK, OTHER_WORD, WEAK
from .lexicon import STEM_LENGTH, Stems

COGNATE_STRENGTH = 15
WEAK_STRENGTH = 8
# Costs are in the units of a match's worth, the logarithm of its strength.
WORD_COST, FUNCTION_WORD_COST, MARK_COST, SHARED_LETTERS_COST = 0.8, 0.1, 1.2, 2.0
MAX_GAP = 6
MATCHES_PER_WORD = 5
BEAM = 8


class Match(NamedTuple):
    """An English word's translation: in which token, at which letters of the text."""

    token: int
    start: int
    end: int
    word: int
    strength: float
    copied: bool = False


class Translation:
    def __init__(self, tokens: list[str], language: str) -> None:
        self.tokens = tokens
        self.language = language
        self._text = f" {' '.join(tokens)} "

    def matches(self, word: int, english: str, stems: Stems) -> list[Match]:
        """Where the stems occur, or failing them a word that is spelled like the English one."""
        best: dict[int, Match] = {}
        text = self._text
        for stem, strength in (*stems.items(), (english[:STEM_LENGTH], COGNATE_STRENGTH)):
            start = text.find(stem)
            while start >= 0:
                end = start + len(stem)
                if fit := self._fit(start, end):
                    token = text.count(" ", 1, start)
                    if token not in best or best[token].strength < strength * fit:
                        copied = self.tokens[token].removesuffix("s") == english.removesuffix("s")
                        best[token] = Match(token, start, end, word, strength * fit, copied)
                start = text.find(stem, end)
        return sorted(best.values(), key=lambda match: -match.strength)[:MATCHES_PER_WORD]

    def _fit(self, start: int, end: int) -> float:
        """How far a stem counts at these letters. Short stems turn up by chance inside other words."""
        begins = self._text[start - 1] == " "
        ends = " " in self._text[end : end + 3]
        length = end - start
        if length < 3:
            return float(begins and self._text[end] == " ")
        if begins and (ends or length == STEM_LENGTH):
            return 1.0
        if not closes_compounds(self.language):
            return 0.3 * (begins and length > 3)
        return 1.0 if length > 4 else 0.7 if begins or ends else 0.3 * (length > 3)

    def layout(self, candidates: Sequence[Sequence[Match]]) -> str | None:
        """The layout of the best choice of matches, if it has two words and lacks one at most."""
        needed = max(2, len(candidates) - 1)
        if sum(map(bool, candidates)) < needed:
            return None
        beam: list[tuple[float, float, tuple[Match, ...]]] = [(0.0, 0.0, ())]
        for matches in candidates:
            grown = [extended for _, worth, chosen in beam for extended in self._extend(worth, chosen, matches)]
            beam = sorted(beam + grown, reverse=True)[:BEAM]
        chosen = sorted(beam[0][2])
        if len(chosen) < needed or any(b.token - a.token > MAX_GAP for a, b in pairwise(chosen)):
            return None
        return self._write(chosen, candidates)

    def _extend(
        self, worth: float, chosen: tuple[Match, ...], matches: Sequence[Match]
    ) -> Iterator[tuple[float, float, tuple[Match, ...]]]:
        for match in matches:
            taken = {match.token, *(other.token for other in chosen)}
            if max(taken) - min(taken) > MAX_GAP * (len(chosen) + 1):
                continue
            shared = sum(_overlap(match, other) for other in chosen)
            total = worth + log(match.strength) - SHARED_LETTERS_COST * shared
            gaps = sum(self._cost(token) for token in range(min(taken) + 1, max(taken)) if token not in taken)
            yield total - gaps, total, (*chosen, match)

    def _cost(self, token: int) -> float:
        item = self._unmatched_item(token)
        return WORD_COST if item == OTHER_WORD else MARK_COST if item == MARK else FUNCTION_WORD_COST

    def _unmatched_item(self, token: int) -> str:
        text = self.tokens[token]
        if not text[0].isalnum():
            return HYPHEN if text == HYPHEN else MARK
        return text if is_function_word(text, self.language) else OTHER_WORD

    def _write(self, chosen: list[Match], candidates: Sequence[Sequence[Match]]) -> str:
        found = {match.word for match in chosen}
        items = []
        for token in range(chosen[0].token, chosen[-1].token + 1):
            here = [match for match in chosen if match.token == token]
            if not here and self._unmatched_item(token) == OTHER_WORD:
                # One English word may take several: "base de données" for "database".
                spare = [match for word in found for match in candidates[word] if match.token == token]
                here = sorted(spare, key=lambda match: (-match.strength, match.word))[:1]
            joiners = ["", *("=" if _overlap(a, b) else "+" for a, b in pairwise(here))]
            parts = (f"{match.word}{_flag(match)}" for match in here)
            items.append("".join(map(str.__add__, joiners, parts)) or self._unmatched_item(token))
        return " ".join(items)


def _flag(match: Match) -> str:
    return COPIED if match.copied else WEAK * (match.strength < WEAK_STRENGTH)


def _overlap(first: Match, second: Match) -> bool:
    """A stem may run a few letters into the next part of a closed compound."""
    return first.token == second.token and abs(first.start - second.start) < 3


def align_by_lexicon(words: Sequence[str], stems: Sequence[Stems], translation: Translation) -> str | None:
    return translation.layout([translation.matches(index, word, stems[index]) for index, word in enumerate(words)])


def align_by_links(linked: Sequence[Collection[int]], text: str, language: str) -> str | None:
    """The layout from another aligner's links: `linked` has each English word's targets."""
    tokens: list[str] = []
    candidates: list[list[Match]] = [[] for _ in linked]
    for position, spaced in enumerate(text.split()):
        for token in tokenize(spaced):
            if token[0].isalnum() and not is_function_word(token, language):
                for word in (word for word, targets in enumerate(linked) if position in targets):
                    # Links do not say which letters they mean, so a token's words keep the English order.
                    start = word * STEM_LENGTH
                    candidates[word].append(Match(len(tokens), start, start, word, COGNATE_STRENGTH))
            tokens.append(token)
    return Translation(tokens, language).layout([matches[:MATCHES_PER_WORD] for matches in candidates])
