"""The user's own rules, which come before any model's."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from spacy_nominals.errors import input_error
from spacy_nominals.files import read_lines, source_name

from .occurrences import parse_phrase
from .phrases import Phrase, parse_label

ANY = "*"
# These fill the open places of a rule, so that its words are split as they would be in a phrase.
STAND_INS = ("猫", "白い", "猫")


class Overrides:
    """Lines of `N1 Adj N2 LABEL`, with * for any word and # for a comment. The first that fits wins."""

    def __init__(self, lines: Iterable[tuple[int, str]] = (), source: str = "overrides") -> None:
        self.lines: list[str] = []
        self._rules: dict[tuple[str, ...], tuple[int, str]] = {}
        for number, line in lines:
            fields = line.replace("＊", ANY).replace("＃", "#").split("#")[0].replace(",", " ").split()
            if fields:
                try:
                    key, label = _parse(fields)
                except ValueError as error:
                    raise input_error(source, number, str(error)) from error
                self._rules.setdefault(key, (len(self.lines), label))
                self.lines.append(" ".join([*fields[:3], label]))

    @classmethod
    def read(cls, path: Path, encoding: str = "utf-8") -> "Overrides":
        return cls(read_lines(path, encoding), source_name(path))

    @classmethod
    def from_bytes(cls, content: bytes) -> "Overrides":
        return cls(enumerate(content.decode("utf-8-sig", errors="replace").splitlines(), 1))

    def to_bytes(self) -> bytes:
        return "".join(f"{line}\n" for line in self.lines).encode()

    def find(self, phrase: Phrase) -> tuple[str, str] | None:
        """The label, and the line that gives it."""
        if not self._rules:
            return None
        keys = product(*({term.compound, term.head, term.ending, ANY} for term in phrase))
        first = min(filter(None, map(self._rules.get, keys)), default=None)
        return (first[1], self.lines[first[0]]) if first else None


def _parse(fields: list[str]) -> tuple[tuple[str, ...], str]:
    if len(fields) != 4:
        raise ValueError("expected N1, adjective, N2 and label, as in: コシ 強い * N1")
    words, label = fields[:3], parse_label(fields[3])
    phrase = parse_phrase(*(stand_in if word == ANY else word for word, stand_in in zip(words, STAND_INS, strict=True)))
    if phrase is None:
        raise ValueError(f"{' '.join(words)} is not a noun, an adjective and a noun")
    return tuple(ANY if word == ANY else term.compound for word, term in zip(words, phrase, strict=True)), label
