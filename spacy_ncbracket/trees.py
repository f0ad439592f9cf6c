"""Binary trees over the words of a compound. A leaf is a word's index, and every node's head is its last word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from spacy_nominals.errors import UserError

Tree: TypeAlias = "int | tuple[Tree, Tree]"
Node: TypeAlias = tuple[int, int, int]
"""(first, split, last): the words first..split modify the words split+1..last."""
Ranking: TypeAlias = list[tuple[Tree, float]]
"""Trees with their scores, best first."""
Readings: TypeAlias = tuple[Tree, ...]
"""Every acceptable tree, the most natural first."""

MAX_WORDS = 32
"""The longest compound that is bracketed. A longer run of nouns is a list of keywords."""
MAX_TRAINED_WORDS = 7
"""Training lists every tree. A longer labelled compound is only remembered."""


@cache
def all_trees(length: int, first: int = 0) -> tuple[Tree, ...]:
    """Every tree over `length` words, the left-branching one first. There are Catalan(length - 1) of them."""
    if length == 1:
        return (first,)
    return tuple(
        (left, right)
        for size in range(length - 1, 0, -1)
        for left in all_trees(size, first)
        for right in all_trees(length - size, first + size)
    )


def left_branching(length: int) -> Tree:
    return 0 if length == 1 else (left_branching(length - 1), length - 1)


def first_word(tree: Tree) -> int:
    return tree if isinstance(tree, int) else first_word(tree[0])


def last_word(tree: Tree) -> int:
    return tree if isinstance(tree, int) else last_word(tree[1])


def nodes(tree: Tree) -> Iterator[Node]:
    """The inner nodes, children before their parent."""
    if not isinstance(tree, int):
        yield from nodes(tree[0])
        yield from nodes(tree[1])
        yield first_word(tree), last_word(tree[0]), last_word(tree)


def heads(tree: Tree) -> dict[int, int]:
    """The word that each word but the last modifies."""
    return {split: last for _, split, last in nodes(tree)}


def subcompounds(trees: Iterable[Tree]) -> list[tuple[int, int]]:
    """The half-open word ranges of the constituents below the root in any of the trees, shortest first."""
    ranges = {(first, last + 1) for tree in trees for first, _, last in list(nodes(tree))[:-1]}
    return sorted(ranges, key=lambda bounds: (bounds[1] - bounds[0], bounds[0]))


def from_lists(nested: int | Sequence) -> Tree:
    """A tree from its JSON form."""
    return nested if isinstance(nested, int) else (from_lists(nested[0]), from_lists(nested[1]))


def format_tree(tree: Tree, words: Sequence[str] | None = None) -> str:
    """[[human rights] violations], or [[0 1] 2] without words."""
    if isinstance(tree, int):
        return str(tree) if words is None else words[tree]
    return f"[{format_tree(tree[0], words)} {format_tree(tree[1], words)}]"


def parse_tree(text: str) -> tuple[tuple[str, ...], Tree]:
    """The words and the tree of "[[human rights] violations]". The outer brackets are optional."""
    words: list[str] = []
    stack: list[list[Tree]] = [[]]
    for piece in re.findall(r"[\[\]]|[^\s\[\]]+", text):
        if piece == "[":
            stack.append([])
        elif piece != "]":
            stack[-1].append(len(words))
            words.append(piece)
        elif len(stack) > 1:
            closed = _join(stack.pop(), text)
            stack[-1].append(closed)
        else:
            raise UserError(f"a ] has no [ in {text!r}")
        if len(words) > MAX_WORDS:
            raise UserError(f"a compound may have {MAX_WORDS} words at most")
    if len(stack) > 1:
        raise UserError(f"a [ has no ] in {text!r}")
    return tuple(words), _join(stack[0], text)


def parse_readings(text: str) -> tuple[tuple[str, ...], Readings]:
    """The words and every acceptable tree of "[oil price] rise | oil [price rise]"."""
    readings = [parse_tree(reading.strip()) for reading in text.split("|")]
    if len({" ".join(words).lower() for words, _ in readings}) > 1:
        raise UserError(f"the readings have different words in {text!r}")
    return readings[0][0], tuple(dict.fromkeys(tree for _, tree in readings))


def format_readings(trees: Iterable[Tree], words: Sequence[str] | None = None) -> str:
    return " | ".join(format_tree(tree, words) for tree in trees)


def _join(parts: list[Tree], text: str) -> Tree:
    if not 1 <= len(parts) <= 2:
        raise UserError(f"brackets must group two parts at a time, as in [human rights] violations: {text!r}")
    return parts[0] if len(parts) == 1 else (parts[0], parts[1])
