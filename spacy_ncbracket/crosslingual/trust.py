"""How far a layout can be trusted, as log-odds on triples of words.

In any tree, the middle word of three joins either the first (left) or the last (right) before the other, and
exactly one node decides which. So scores on triples add up over nodes, and what is learned on three-word
compounds serves for longer ones.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import TypeAlias

from spacy_nominals.errors import input_error
from spacy_nominals.sheets import read_rows, write_rows

from ..trees import Node, Tree
from .languages import FAMILIES
from .layouts import COPIED, HYPHEN, MARK, MAX_TABLE_WORDS, OTHER_WORD, WEAK, positions
from .systems import valid_trees

Triple: TypeAlias = tuple[int, int, int]
Translations: TypeAlias = Mapping[tuple[str, str], int]
"""How often a compound has each (language, layout)."""

# Repeats in one language, and further languages, are not independent witnesses: n of them count as n ** this.
REPEAT_EXPONENT, LANGUAGE_EXPONENT = 0.3, 0.5
_MATCHED_WORD = re.compile(r"([0-9][?!]?)")
_WEIGHT = re.compile(r"[-+]?[0-9]{1,3}(?:\.[0-9]+)?(?:[eE](?:-[0-9]+|\+?0+))?")
_VERDICTS: dict[tuple[Tree, ...], str] = {(): "neither", (((0, 1), 2),): "left", ((0, (1, 2)),): "right"}


class Trust:
    """Learned weights for the features of layouts. Positive is left-branching."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._scores: dict[tuple[str, str, int], list[float]] = {}

    def triple_scores(self, translations: Translations, length: int) -> list[float]:
        totals = [0.0] * len(triples(length))
        for (language, layout), voice in voices(translations).items():
            for index, score in enumerate(self._layout_scores(language, layout, length)):
                totals[index] += voice * score
        return totals

    def _layout_scores(self, language: str, layout: str, length: int) -> list[float]:
        if (language, layout, length) not in self._scores:
            self._scores[language, layout, length] = [
                sum(self.weights.get(name, 0.0) for name in features(language, layout, triple))
                for triple in triples(length)
            ]
        return self._scores[language, layout, length]


def voices(translations: Translations) -> dict[tuple[str, str], float]:
    """The weight of each layout in a compound's score."""
    counts = language_counts(translations)
    damping = sum(count**REPEAT_EXPONENT for count in counts.values()) ** (1 - LANGUAGE_EXPONENT)
    return {
        (language, layout): count * counts[language] ** (REPEAT_EXPONENT - 1) / damping
        for (language, layout), count in translations.items()
    }


def language_counts(translations: Translations) -> Counter[str]:
    counts: Counter[str] = Counter()
    for (language, _), count in translations.items():
        counts[language] += count
    return counts


@cache
def triples(length: int) -> list[Triple]:
    return list(combinations(range(length), 3))


def node_scores(triple_scores: Sequence[float], length: int) -> dict[Node, float]:
    """Scores whose sums over two trees differ by the log-odds of one against the other."""
    if length == 3:
        return {(0, 1, 2): triple_scores[0] / 2, (0, 0, 2): -triple_scores[0] / 2}
    return {node: sum(triple_scores[index] * weight for index, weight in terms) for node, terms in _decided_by(length)}


@cache
def _decided_by(length: int) -> list[tuple[Node, list[tuple[int, float]]]]:
    # A tree makes length - 2 choices, which its triples count several times over.
    weight = (length - 2) / len(triples(length)) / 2
    return [
        (
            (first, split, last),
            [
                (index, weight if middle <= split else -weight)
                for index, (start, middle, end) in enumerate(triples(length))
                if first <= start <= split < end <= last
            ],
        )
        for first, last in combinations(range(length), 2)
        if last - first > 1
        for split in range(first, last)
    ]


def features(language: str, layout: str, triple: Triple) -> Iterator[str]:
    """A pattern counts for all languages, the family and the language, so rare ones borrow strength."""
    general, particular = _patterns(layout, triple)
    for scope in "any", FAMILIES.get(language, "other"), language:
        yield from (f"{scope}: {pattern}" for pattern in general)
    yield from (f"{language}: {pattern}" for pattern in particular)


@lru_cache(maxsize=2**16)
def _patterns(layout: str, triple: Triple) -> tuple[list[str], list[str]]:
    """With the triple's words as a, b and c: their order, what lies between, and the slides' verdict."""
    order, gaps, flags = _project(layout, triple)
    weak = WEAK in flags.values()
    copied = "".join(word for word in order if flags[word] == COPIED)
    if len(order) < 2:
        return [], []
    kinds = [_gap_kind(gap) for gap in gaps]
    shape = "".join(f"{word}{kind}" for word, kind in zip(order, [*kinds, ""], strict=True))
    general = [f"order {order}", f"shape {shape}"]
    neighbours = list(zip(pairwise(order), kinds, gaps, strict=True))
    general += [f"gap {left}{kind}{right} in {order}" for (left, right), kind, _ in neighbours]
    if len(order) == 3:
        found = positions(layout, MAX_TABLE_WORDS)
        verdict = _VERDICTS.get(tuple(valid_trees([found[word] for word in triple])), "both")
        general += [f"valid {verdict}{WEAK * weak}", f"valid {verdict} in {order}"]
    if copied:
        general += [f"copied {copied}", f"copied {copied} in {order}"]
    if weak:
        general.append(f"order {order}{WEAK}")
    if triple != (0, 1, 2) or "3" in layout:
        general.append(f"order {order} of {'adjacent' if triple[2] - triple[0] == 2 else 'scattered'} words")
    particular = [f"words {left}{gap}{right}" for (left, right), kind, gap in neighbours if kind in "_~"]
    return general, particular


def _project(layout: str, triple: Triple) -> tuple[str, list[str], dict[str, str]]:
    """The order in which the triple's words first appear, the text between, and their flags."""
    letters = dict(zip(map(str, triple), "abc", strict=True))
    order, gaps, gap, flags = "", [], "", {}
    for piece in _MATCHED_WORD.split(layout):
        letter = letters.get(piece[:1])
        if letter is None or letter in order[:-1]:
            gap += piece
            continue
        if letter not in order:
            gaps.append(gap)
            order += letter
            flags[letter] = piece[1:]
        gap = ""
    return order, gaps[1:], flags


def _gap_kind(gap: str) -> str:
    """A joiner or mark, a space, _ or ~ for one or more function words, or # for a word of the compound."""
    if any(character.isdigit() for character in gap):
        return "#"
    for mark in MARK, OTHER_WORD:
        if mark in gap:
            return mark
    items = gap.split()
    if items in (["+"], ["="], [HYPHEN]):
        return items[0]
    return " _~"[min(len(items), 2)]


def read_trust(path: Path) -> Trust:
    weights = {}
    for number, row in read_rows(path, ["feature", "weight"]):
        if not _WEIGHT.fullmatch(row["weight"].strip()):
            raise input_error(path, number, f"expected a weight such as -0.25, not {row['weight']!r}")
        if ":" not in row["feature"]:
            raise input_error(path, number, f"{row['feature']!r} is not a feature that `table trust` writes")
        weights[" ".join(row["feature"].split())] = float(row["weight"])
    if not weights:
        raise input_error(path, None, "holds no weights")
    return Trust(weights)


def write_trust(path: Path, trust: Trust) -> None:
    write_rows(path, ["feature", "weight"], trust.weights.items())
