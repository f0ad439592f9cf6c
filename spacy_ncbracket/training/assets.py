"""The files in assets/en, which assets/en/README.md describes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_nominals.errors import UserError, input_error
from spacy_nominals.files import read_lines, write_lines
from spacy_nominals.sheets import read_rows

from ..chart import normalised
from ..labelled import Labelled
from ..lexicon import PAIR_COLUMNS, STEPS_PER_UNIT, Lexicon
from ..pairs import PairCounts
from ..trees import Ranking
from .association import Association

WORDS, PAIRS = "words.tsv.xz", "pairs.tsv.xz"
TREEBANK_TRAIN, TREEBANK_DEV = "treebank/train.tsv", "treebank/dev.tsv"
BLIND_TRAIN, BLIND_DEV = "blind/train.tsv", "blind/dev.tsv"
LABELLED = "labelled"
TEACHER = "teacher.tsv.xz"
TRANSLATED_TRAIN = "crosslingual/training.tsv"
TRANSLATED_TEST = "crosslingual/test.tsv"


class Row(NamedTuple):
    item: Labelled
    cells: dict[str, str]


def read_sheet(path: Path, encoding: str = "utf-8") -> Iterator[Row]:
    """The rows of a sheet with the columns `compound` and `trees`. One with no trees is not labelled yet."""
    for line, cells in read_rows(path, ["compound", "trees"], encoding):
        if cells["trees"].strip():
            try:
                yield Row(Labelled.parse(cells["compound"], cells["trees"]), cells)
            except UserError as error:
                raise input_error(path, line, str(error)) from error


def read_labels(path: Path, encoding: str = "utf-8") -> list[Labelled]:
    return [row.item for row in read_sheet(path, encoding)]


def read_teacher(folder: Path) -> Iterator[tuple[Labelled, Ranking]]:
    """Here the trees are candidates, with a probability each. A folder need not have a teacher."""
    for item, cells in read_sheet(folder / TEACHER) if (folder / TEACHER).exists() else ():
        yield item, normalised(list(zip(item.readings, map(float, cells["probabilities"].split()), strict=True)))


def write_lexicon(folder: Path, association: Association, vectors: Mapping[str, np.ndarray]) -> None:
    word_rows = (
        (
            word,
            association.text_words[word],
            association.sphinx_words[word],
            " ".join(map(str, vectors[word])),
        )
        for word in sorted(vectors)
    )
    pair_rows = ((*pair, *counts) for pair, counts in association.pair_rows())
    for name, header, rows in (
        (WORDS, ("word", "text", "sphinx", "vector"), word_rows),
        (PAIRS, ("first", "second", *PAIR_COLUMNS), pair_rows),
    ):
        write_lines(folder / name, ("\t".join(map(str, row)) for part in ([header], rows) for row in part))


def read_lexicon(folder: Path) -> Lexicon:
    word_rows, pair_rows = _fields(folder / WORDS, 1), _fields(folder / PAIRS, 2)
    words = [row[0] for row in word_rows]
    numbers = np.loadtxt([row[1] for row in word_rows], dtype=np.int64)
    counts = np.loadtxt([row[2] for row in pair_rows], dtype=np.int64)
    rows = {word: number for number, word in enumerate(words)}
    usage = [numbers[:, 0], numbers[:, 1]]
    for side in (0, 1):
        owners = [rows.get(row[side], len(words)) for row in pair_rows]
        usage += [np.bincount(owners, column > 0, len(words) + 1)[:-1] for column in counts.T]
    traits = np.column_stack([numbers[:, 2:], np.round(np.log1p(usage).T * STEPS_PER_UNIT)]).astype(np.int8)
    pairs = PairCounts.build(((row[0], row[1]) for row in pair_rows), counts, len(PAIR_COLUMNS))
    return Lexicon.of(words, np.vstack([np.zeros_like(traits[:1]), traits]), pairs)


def _fields(path: Path, words: int) -> list[tuple[str, ...]]:
    """Each row as its leading words, and the rest as one string of numbers."""
    return [tuple(line.split("\t", words)) for number, line in read_lines(path) if number > 1]
