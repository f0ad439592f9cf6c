"""CSV and TSV files, as spreadsheets save them and as spreadsheets will open them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from .errors import input_error
from .files import MAX_LINE_LENGTH, plain_suffix, read_lines, source_name, text_output

SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
"""A separator that text does not hold."""
HEADER_SEARCH_LINES = 50
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def read_rows(path: Path, columns: Sequence[str], encoding: str = "utf-8") -> Iterator[tuple[int, dict[str, str]]]:
    """Yield (line number, cells by lower-case column name) for each row that is not empty.

    The header is the first line that names all of `columns`, which also settles the separator.
    """
    name = source_name(path)
    lines = (f"{line}\n" for _, line in read_lines(path, encoding))
    top = list(islice(lines, HEADER_SEARCH_LINES))
    csv.field_size_limit(MAX_LINE_LENGTH)
    skipped, separator, header = _find_header(name, top, [column_key(column) for column in columns])
    reader = _reader(chain(top[skipped:], lines), separator, strict=True)
    number = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise input_error(name, number, f"{len(cells)} cells, but the header has {len(header)}")
            if any(cell.strip() for cell in cells) and [column_key(cell) for cell in cells] != header:
                yield number, dict(zip(header, chain(map(_unguard, cells), [""] * len(header)), strict=False))
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise input_error(name, number, f"broken quoting in this row ({error})") from error


def column_key(title: str) -> str:
    return " ".join(title.split()).casefold()


def write_rows(path: Path | None, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write tab-separated values to a .tsv file and comma-separated ones anywhere else."""
    suffix = plain_suffix(path) if path else ""
    with text_output(path) as stream:
        if suffix == ".csv":
            stream.write("\ufeff")  # Without it, Excel does not read UTF-8.
        write_cells(stream, chain([header], rows), "\t" if suffix == ".tsv" else ",")


def write_cells(stream: TextIO, rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(map(_guard, row) for row in rows)


def _guard(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _find_header(name: str, lines: list[str], wanted: list[str]) -> tuple[int, str, list[str]]:
    candidates = []
    for number, line in enumerate(lines, 1):
        for separator in (_ONE_COLUMN, *SEPARATORS):
            header = [column_key(cell) for cell in next(_reader([line], separator), [])]
            if set(wanted) <= set(header):
                candidates.append((number, separator, header))
    if not candidates:
        raise input_error(name, None, f"no header row with the columns {', '.join(wanted)}")
    # A lone cell above a fuller header is a title that happens to be a column's name.
    number, separator, header = max(candidates, key=lambda found: sum(map(bool, found[2])) > 1)
    for column in wanted:
        if header.count(column) > 1:
            raise input_error(name, number, f"two columns are called {column!r}")
    return number, separator, header


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
