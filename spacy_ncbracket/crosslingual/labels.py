"""The labelled compounds that trust is learned from, and that tables are judged on."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..labelled import Labelled
from ..training.assets import read_labels
from .layouts import MAX_TABLE_WORDS
from .trie import Key


def read_types(paths: Iterable[Path], held_out: Iterable[Path] = ()) -> list[Labelled]:
    """The first label of each compound that a table could hold, from sheets or folders of them."""
    labels: dict[Key, Labelled] = {}
    for label in _read(paths):
        labels.setdefault(label.key, label)
    left_out = {label.key for label in _read(held_out)}
    return [label for key, label in labels.items() if key not in left_out and 2 < len(key) <= MAX_TABLE_WORDS]


def _read(paths: Iterable[Path]) -> Iterator[Labelled]:
    for path in paths:
        for sheet in sorted(path.glob("*.[ct]sv*")) if path.is_dir() else [path]:
            yield from read_labels(sheet)
