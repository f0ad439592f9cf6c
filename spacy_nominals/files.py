"""Reading text files line by line, and writing files that appear whole or not at all."""

import codecs
import io
import lzma
import re
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import srsly
from xopen import xopen

from .errors import UserError, input_error

STDIN = Path("-")
_BOM = "\ufeff"
MAX_LINE_LENGTH = 10_000_000
# surrogateescape turns undecodable bytes into these, so that the error can name the line.
NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


def source_name(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path)


def plain_suffix(path: Path) -> str:
    """The lower-case suffix that names the format: ".tmx" for memory.TMX.gz."""
    name = re.sub(r"\.(gz|bz2|xz)$", "", path.name.lower())
    return Path(name).suffix


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Yield (line number, line without its ending) from a plain or compressed file; "-" is standard input."""
    name = source_name(path)
    number = 0
    try:
        with _open_text(path, encoding) as stream:
            while line := stream.readline(MAX_LINE_LENGTH + len(_BOM) + 1):
                number += 1
                line = line.removesuffix("\n").removeprefix(_BOM)
                if len(line) > MAX_LINE_LENGTH:
                    raise input_error(name, number, f"a line may hold {MAX_LINE_LENGTH:,} characters at most")
                if found := NOT_TEXT.search(line):
                    raise _wrong_encoding(name, number, encoding, " (it holds a NUL)" * (found[0] == "\0"))
                yield number, line
    except UnicodeError as error:
        raise _wrong_encoding(name, number + 1, encoding) from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise input_error(name, None, getattr(error, "strerror", None) or str(error)) from error


def read_jsonl(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield (line number, object) for each line that is not blank."""
    for number, line in read_lines(path, encoding):
        if not line.strip():
            continue
        try:
            record = srsly.json_loads(line)
        except ValueError as error:
            raise input_error(source_name(path), number, f"not JSON ({error})") from error
        if not isinstance(record, dict):
            raise input_error(source_name(path), number, "expected one JSON object a line")
        yield number, record


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path beside `path`, with the same suffix, that replaces it if the block succeeds."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # A device or a pipe, such as /dev/stdout, cannot be replaced.
        return
    if path.is_dir():
        raise input_error(path, None, "is a folder; give the name of a file to write")
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        if target.exists():
            scratch.touch(mode=target.stat().st_mode)
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    """A UTF-8 stream to the file, compressed if its suffix says so, or to standard output."""
    if path is None or path == STDIN:
        yield sys.stdout
        sys.stdout.flush()
        return
    with replacing(path) as scratch, xopen(scratch, "wt", encoding="utf-8", newline="", threads=0) as stream:
        yield stream


def write_lines(path: Path | None, lines: Iterable[str]) -> None:
    with text_output(path) as stream:
        stream.writelines(f"{line}\n" for line in lines)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def _open_text(path: Path, encoding: str) -> TextIO:
    try:
        codec = codecs.lookup(encoding).name
        "".encode(codec)
    except LookupError as error:
        raise UserError(f"unknown encoding {encoding!r}") from error
    # Files that users call Shift_JIS come from Windows, whose variant adds characters such as ① and ㈱.
    codec = "cp932" if codec == "shift_jis" else codec
    binary = sys.stdin.buffer if path == STDIN else xopen(path, "rb", threads=0)
    return io.TextIOWrapper(binary, encoding=codec, errors="surrogateescape")


def _wrong_encoding(name: str, line: int, encoding: str, sign: str = "") -> UserError:
    return input_error(
        name, line, f"not {encoding} text{sign}; name its encoding, as in --encoding shift_jis, cp1252 or utf-16"
    )
