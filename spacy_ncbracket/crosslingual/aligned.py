"""The files between the two stages: for each corpus, its compounds and the layouts of their translations."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spacy_nominals.errors import input_error
from spacy_nominals.files import plain_suffix, read_jsonl, write_lines

from .languages import language_code
from .layouts import MAX_TABLE_WORDS, is_layout

SUFFIX = ".jsonl.xz"
MAX_COUNT = 2**31 - 1
_is_layout = lru_cache(maxsize=2**16)(is_layout)
_language_code = lru_cache(maxsize=1024)(language_code)


class Aligned(NamedTuple):
    """One compound in one corpus. `layouts` has every language that translates it, found there or not."""

    words: tuple[str, ...]
    occurrences: int
    layouts: dict[str, list[str]]


def write_aligned(path: Path, compounds: Iterable[Aligned]) -> None:
    records = ({"en": " ".join(words), "occurrences": count, **layouts} for words, count, layouts in compounds)
    write_lines(path, (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records))


def read_aligned(paths: Sequence[Path]) -> Iterator[Aligned]:
    """The compounds of the files, and of the JSONL files in the folders."""
    for path in paths:
        files = [path]
        if path.is_dir() and not (files := sorted(file for file in path.iterdir() if plain_suffix(file) == ".jsonl")):
            raise input_error(path, None, "holds no aligned files; `table align` writes them")
        for file in files:
            yield from _read_file(file)


def _read_file(path: Path) -> Iterator[Aligned]:
    for number, record in read_jsonl(path):
        text, count = record.pop("en", None), record.pop("occurrences", None)
        if not isinstance(text, str) or not isinstance(count, int) or not 0 < count <= MAX_COUNT:
            raise input_error(path, number, 'expected "en" and a count of "occurrences", as `table align` writes')
        words = tuple(text.split())
        if not 2 <= len(words) <= MAX_TABLE_WORDS:
            raise input_error(path, number, f"a compound in a table has 2 to {MAX_TABLE_WORDS} words")
        for language, layouts in record.items():
            if _language_code(language) != language or not isinstance(layouts, list):
                raise input_error(path, number, f"expected a language with a list of layouts at {language!r}")
            for layout in layouts:
                if not isinstance(layout, str) or not _is_layout(layout, len(words)):
                    raise input_error(path, number, f"{layout!r} is not a layout of {len(words)} words")
        yield Aligned(words, count, record)
