"""Labelled phrases, from sheets and treebanks."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.vocab import Vocab

from spacy_nominals.errors import input_error
from spacy_nominals.files import plain_suffix, source_name
from spacy_nominals.sheets import read_rows
from spacy_nominals.treebank import read_sentences

from ..gold import gold_phrases
from ..occurrences import complete_phrase
from ..phrases import Phrase, parse_label

PARTS = ("n1", "adj", "n2")
COLUMNS = (*PARTS, "label")


class Labelled(NamedTuple):
    """`phrase` is None where the matcher does not take the words for the construction."""

    parts: tuple[str, ...]
    phrase: Phrase | None
    label: str
    line: int

    @property
    def text(self) -> str:
        return "{}の{}{}".format(*self.parts)


def read_labels(path: Path, encoding: str = "utf-8") -> list[Labelled]:
    """A CoNLL-U treebank, or a sheet with the columns n1, adj, n2 and label."""
    read = _from_treebank if plain_suffix(path) == ".conllu" else _from_sheet
    labelled = list(read(path, encoding))
    if not any(item.phrase for item in labelled):
        raise input_error(source_name(path), None, "holds no labelled phrase of the form N1 の Adj N2")
    return labelled


def _from_sheet(path: Path, encoding: str) -> Iterator[Labelled]:
    for line, row in read_rows(path, COLUMNS, encoding):
        if not row["label"].strip():
            continue
        try:
            label = parse_label(row["label"])
        except ValueError as error:
            raise input_error(source_name(path), line, str(error)) from error
        parts = tuple(unicodedata.normalize("NFC", row[column].strip()) for column in PARTS)
        if not all(parts):
            raise input_error(source_name(path), line, f"the cell {PARTS[parts.index('')]} is empty")
        parts, phrase = complete_phrase(*parts) or (parts, None)
        yield Labelled(parts, phrase, label, line)


def _from_treebank(path: Path, encoding: str) -> Iterator[Labelled]:
    vocab = Vocab()
    for sentence in read_sentences(path, encoding):
        if text := sentence.text:
            for _, found, label in gold_phrases(sentence.to_parsed_doc(vocab), spans_key=""):
                if found:
                    yield Labelled(found.parts(text), found.phrase, label, sentence.line)
