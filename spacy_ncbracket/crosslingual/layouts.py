"""A layout is the shape of one translation: "2 der 0+1" for "Verletzungen der Menschenrechte".

Its items are the translation's words, from the first to the last one that translates a word of the compound:

    2       translates the compound's word 2; "2?" if the link is weak, "2!" if the English word is copied
    0+1     a closed compound of words 0 and 1; "0=1" if the same letters translate both
    der     a function word
    *       any other word
    - ,     a hyphen; any other mark
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

Positions: TypeAlias = Sequence[Sequence[int]]
"""For each English word, the positions of the words that translate it."""

MAX_TABLE_WORDS = 8
OTHER_WORD, HYPHEN, MARK, WEAK, COPIED = "*-,?!"
_ITEM = r"(?:[0-7][?!]?(?:[+=][0-7][?!]?)*|[^\W\d_]+|[*,-])"
_LAYOUT = re.compile(rf"{_ITEM}(?: {_ITEM}){{0,99}}")
_WORD_INDEX = re.compile("[0-9]")


def is_layout(text: str, length: int) -> bool:
    return bool(_LAYOUT.fullmatch(text)) and 0 <= max(word_indices(text), default=-1) < length


def word_indices(layout: str) -> list[int]:
    return [int(digit) for digit in _WORD_INDEX.findall(layout)]


def positions(layout: str, length: int) -> tuple[tuple[int, ...], ...]:
    """The slides' view of a layout. The parts of a closed or hyphenated compound share one position."""
    found: list[list[int]] = [[] for _ in range(length)]
    for position, item in enumerate(layout.replace(f" {HYPHEN} ", HYPHEN).split()):
        for index in word_indices(item):
            found[index].append(position)
    return tuple(map(tuple, found))


def part(layout: str, start: int, end: int) -> str | None:
    """The layout of the words start..end-1, if it has them all and no other word interrupts."""
    inside = [match for match in _WORD_INDEX.finditer(layout) if start <= int(match[0]) < end]
    if len({match[0] for match in inside}) < end - start:
        return None
    text = layout[inside[0].start() : inside[-1].end() + layout.startswith((WEAK, COPIED), inside[-1].end())]
    if len(word_indices(text)) > len(inside):
        return None
    return _WORD_INDEX.sub(lambda match: str(int(match[0]) - start), text)
