"""The user's own bracketings and terms."""

from collections.abc import Iterable
from pathlib import Path

from spacy_nominals.errors import UserError, input_error
from spacy_nominals.files import read_lines

from .crosslingual.trie import Key
from .folding import fold
from .labelled import Labelled
from .trees import MAX_WORDS, Readings, parse_readings


class Overrides:
    """A line with brackets gives the tree of that compound. Any other line is a term, a unit wherever it occurs."""

    def __init__(self, lines: Iterable[tuple[int, str]] = (), source: str | Path = "overrides") -> None:
        self._lines: list[str] = []
        self._trees: dict[Key, Readings] = {}
        self._terms: set[Key] = set()
        for number, line in lines:
            self._lines.append(line)
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    self._add(line.partition(" # ")[0])
                except UserError as error:
                    raise input_error(source, number, str(error)) from error

    def readings(self, key: Key) -> Readings:
        return self._trees.get(key, ())

    def terms_in(self, key: Key) -> set[tuple[int, int]]:
        """The first and last word of each term inside the compound."""
        if not self._terms:
            return set()
        ranges = ((first, last) for last in range(len(key)) for first in range(last))
        return {(first, last) for first, last in ranges if key[first : last + 1] in self._terms} - {(0, len(key) - 1)}

    @classmethod
    def read(cls, path: Path, encoding: str = "utf-8") -> "Overrides":
        return cls(read_lines(path, encoding), path)

    def to_bytes(self) -> bytes:
        return "\n".join(self._lines).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Overrides":
        return cls(enumerate(content.decode("utf-8-sig", errors="replace").split("\n"), 1))

    def _add(self, line: str) -> None:
        if any(mark in line for mark in ",;#"):
            raise UserError(f"give one compound or term a line, with spaces between its words: {line.strip()!r}")
        if any(mark in line for mark in "[]|"):
            compound = Labelled(*parse_readings(line))
            key = compound.key
            if len(key) > 2 and set(self._trees.setdefault(key, compound.readings)) != set(compound.readings):
                raise UserError(f"an earlier line brackets {' '.join(compound.words)!r} differently; use | for both")
        else:
            key = tuple(map(fold, line.split()))
        if not 2 <= len(key) <= MAX_WORDS:
            raise UserError(f"a term has 2 to {MAX_WORDS} words: {line.strip()!r}")
        if key not in self._trees:
            self._terms.add(key)
