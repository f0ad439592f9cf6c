"""The text that a component is timed on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

from spacy_nominals.files import plain_suffix, read_jsonl, read_lines

MAX_LINES = 200_000
DOCUMENT_CHARACTERS = 12_000
"""Just under what Sudachi, and so ja_ginza, takes at once."""


@dataclass
class Corpus:
    name: str
    host: str
    unit: str
    sample_size: int
    host_sample_size: int
    sentences: list[str]
    _readers: dict[object, Iterator[str]] = field(default_factory=dict)

    @classmethod
    def japanese(cls, path: Path) -> "Corpus":
        sentences = [sentence for line in _lines(path, "ja") for sentence in re.findall("[^。]+。?", line)]
        return cls("adjdep", "ja_ginza", "characters", 400_000, 12_000, sentences)

    @classmethod
    def english(cls, path: Path) -> "Corpus":
        return cls("ncbracket", "en_core_web_sm", "words", 100_000, 15_000, _lines(path, "en"))

    @property
    def package(self) -> ModuleType:
        return import_module(f"spacy_{self.name}")

    def size(self, texts: Sequence[str]) -> int:
        return sum(len(text.split() if self.unit == "words" else text) for text in texts)

    def fresh(self, reader: object, size: int, *, long: bool) -> list[str]:
        """The next text that this reader has not had, so that no cache is warmer than in real use."""
        sentences = self._readers.setdefault(reader, cycle(self.sentences))
        texts = [""]
        while size > 0:
            sentence = next(sentences)
            size -= self.size([sentence])
            if long and len(texts[-1]) + len(sentence) < DOCUMENT_CHARACTERS:
                texts[-1] += sentence + " " * (self.unit == "words")
            else:
                texts.append(sentence)
        return texts


def _lines(path: Path, language: str) -> list[str]:
    if plain_suffix(path) == ".jsonl":
        lines = (record[language] for _, record in read_jsonl(path))
    else:
        lines = (line for _, line in read_lines(path))
    return list(islice(filter(str.strip, lines), MAX_LINES))
