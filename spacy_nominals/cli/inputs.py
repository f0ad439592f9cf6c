"""The pieces of text that a command works on, each with the place that it came from."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from ..errors import input_error
from ..files import MAX_LINE_LENGTH, NOT_TEXT, STDIN, plain_suffix, read_lines, source_name
from ..sheets import column_key, read_rows
from ..treebank import read_sentences
from .app import Encoding

SHEET_SUFFIXES = (".csv", ".tsv")
TEXT_SUFFIXES = (".txt", ".text", ".md", ".conllu", "")

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Files or folders. Default: standard input.", show_default=False),
]


class Passage(NamedTuple):
    file: str
    line: int
    text: str


class Unit(StrEnum):
    LINE = "line"
    PARAGRAPH = "paragraph"
    CONLLU = "conllu"


@dataclass(frozen=True)
class Source:
    files: Files = None
    unit: Annotated[
        Unit, typer.Option(help="Take text by line, by paragraph (for wrapped text) or by CoNLL-U sentence.")
    ] = Unit.LINE
    column: Annotated[str | None, typer.Option(help="Take the text from this column of CSV or TSV files.")] = None
    encoding: Encoding = "utf-8"

    @property
    def interactive(self) -> bool:
        return not self.files and sys.stdin.isatty()

    def passages(self, line_joiner: str) -> Iterator[Passage]:
        for path in expand(self.files, SHEET_SUFFIXES if self.column else TEXT_SUFFIXES):
            name = source_name(path)
            for line, text in self._read(path, line_joiner):
                yield Passage(name, line, text)

    def _read(self, path: Path, line_joiner: str) -> Iterable[tuple[int, str]]:
        if self.column:
            key = column_key(self.column)
            return ((line, row[key]) for line, row in read_rows(path, [key], self.encoding))
        if plain_suffix(path) in SHEET_SUFFIXES:
            raise input_error(path, None, "name the column that holds the text with --column")
        if self.unit == Unit.CONLLU or plain_suffix(path) == ".conllu":
            texts = ((sentence.line, sentence.text) for sentence in read_sentences(path, self.encoding))
            return ((line, text.rstrip()) for line, text in texts if text)
        if self.unit == Unit.PARAGRAPH:
            return _paragraphs(path, self.encoding, line_joiner)
        return read_lines(path, self.encoding)


def typed_texts(arguments: list[str] | None, encoding: str) -> Iterator[Passage]:
    """The command's arguments or, with none, the lines of standard input that are not blank."""
    for number, text in enumerate(arguments or [], 1):
        if NOT_TEXT.search(text):
            raise input_error("<arguments>", number, "not text in the terminal's encoding")
        yield Passage("<arguments>", number, text)
    if not arguments:
        yield from (passage for passage in Source(encoding=encoding).passages("") if passage.text.strip())


def expand(paths: list[Path] | None, suffixes: tuple[str, ...]) -> list[Path]:
    """The files, with each folder replaced by its files of these kinds, at any depth and in order of name."""
    files = []
    for path in paths or [STDIN]:
        if path.is_dir():
            found = [
                file
                for file in sorted(path.rglob("*"))
                if file.is_file()
                and plain_suffix(file) in suffixes
                and not any(part.startswith(".") for part in file.relative_to(path).parts)
            ]
            if not found:
                hint = "" if suffixes == SHEET_SUFFIXES else " (CSV files need --column)"
                raise input_error(path, None, f"holds no {', '.join(filter(None, suffixes))} files{hint}")
            files += found
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise input_error(path, None, "No such file or directory")
    return files


def _paragraphs(path: Path, encoding: str, line_joiner: str) -> Iterator[tuple[int, str]]:
    for filled, group in groupby(read_lines(path, encoding), key=lambda numbered: bool(numbered[1].strip())):
        if filled:
            start, first = next(group)
            lines, size = [first], len(first)
            for _, line in group:
                lines.append(line)
                size += len(line_joiner) + len(line)
                if size > MAX_LINE_LENGTH:
                    raise input_error(
                        source_name(path),
                        start,
                        f"a paragraph may hold {MAX_LINE_LENGTH:,} characters at most",
                    )
            yield start, line_joiner.join(lines)
