"""Sheets of labelled compounds, keyed as the table keys them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_nominals.errors import UserError, input_error
from spacy_nominals.sheets import read_rows

from ..folding import fold
from ..trees import Tree, parse_readings
from .layouts import MAX_TABLE_WORDS
from .trie import Key


class Labelled(NamedTuple):
    key: Key
    trees: tuple[Tree, ...]
    words: tuple[str, ...] = ()


def read_labels(paths: Iterable[Path], held_out: Iterable[Path] = ()) -> list[Labelled]:
    """Sheets with a column "trees", or folders of them. A compound keeps its first label.

    Compounds that are too short or too long for a table are passed over.
    """
    labels: dict[Key, Labelled] = {}
    for label in _read(paths):
        labels.setdefault(label.key, label)
    left_out = {label.key for label in _read(held_out)}
    return [label for label in labels.values() if label.key not in left_out]


def _read(paths: Iterable[Path]) -> Iterator[Labelled]:
    for path in paths:
        for sheet in sorted(path.glob("*.[ct]sv*")) if path.is_dir() else [path]:
            for number, row in read_rows(sheet, ["trees"]):
                try:
                    words, trees = parse_readings(row["trees"]) if row["trees"].strip() else ((), ())
                except UserError as error:
                    raise input_error(sheet, number, str(error)) from error
                if 2 < len(words) <= MAX_TABLE_WORDS:
                    yield Labelled(tuple(map(fold, words)), trees, words)
