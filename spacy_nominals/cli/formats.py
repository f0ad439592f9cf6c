"""The output formats of annotated text."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import srsly
from spacy.tokens import DocBin

from ..drawing import draw_passage, page
from ..errors import UserError
from ..files import STDIN, plain_suffix, text_output, write_bytes
from .inputs import Source
from .runner import Annotated, Parallelism, run_task
from .task import Task

Format = TypeVar("Format", bound=StrEnum)
_FORMATS_BY_SUFFIX = {".jsonl": "jsonl", ".html": "html", ".spacy": "docbin", ".csv": "csv", ".tsv": "csv"}


def choose_format(asked: Format | None, output: Path | None, default: Format) -> Format:
    """The format asked for, else the one that the output's suffix names, else the default."""
    named = _FORMATS_BY_SUFFIX.get(plain_suffix(output)) if output else None
    if asked or not named:
        return asked or default
    if named not in list(type(default)):
        raise UserError(f"{output}: this command does not write {named}; choose a format with --format")
    return type(default)(named)


def as_text(task: Task, shard: list[Annotated]) -> str:
    return "".join(
        f"{passage.file}:{passage.line}\t{task.summary(span)}\n" for passage, _, spans in shard for span in spans
    )


def as_jsonl(task: Task, shard: list[Annotated]) -> str:
    return "".join(
        json_line({**passage._asdict(), "results": [task.record(span) for span in spans]})
        for passage, _, spans in shard
    )


def as_html(task: Task, shard: list[Annotated]) -> str:
    return "".join(
        draw_passage(f"{passage.file}:{passage.line}", doc, [(span, task.result(span)) for span in spans])
        for passage, doc, spans in shard
        if spans
    )


def as_docbin(task: Task, shard: list[Annotated]) -> bytes:
    for passage, doc, _ in shard:
        doc.user_data.update(file=passage.file, line=passage.line)
    return DocBin(store_user_data=True, docs=[doc for _, doc, _ in shard]).to_bytes()


def json_line(record: dict) -> str:
    return srsly.ujson.dumps(record, ensure_ascii=False, escape_forward_slashes=False) + "\n"


def write_pieces(output: Path | None, pieces: Iterable[str]) -> None:
    with text_output(output) as stream:
        for piece in pieces:
            stream.write(piece)
            stream.flush()


def write_page(output: Path | None, title: str, pieces: Iterable[str]) -> None:
    write_pieces(output, page(title, pieces))


def write_docbin(task: Task, source: Source, parallelism: Parallelism, output: Path | None) -> None:
    if output is None or output == STDIN:
        raise UserError("a DocBin is binary: name a file for it with --output")
    docs = DocBin(store_user_data=True)
    for shard in run_task(task, source, parallelism, as_docbin):
        docs.merge(DocBin(store_user_data=True).from_bytes(shard))
    write_bytes(output, docs.to_bytes())
