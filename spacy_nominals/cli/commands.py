"""The commands that `adjdep` and `ncbracket` both have."""

import heapq
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Annotated, Any

import typer

from ..drawing import draw_passage
from ..errors import UserError
from ..files import write_lines
from ..sheets import write_rows
from ..treebank import read_sentences
from . import formats, mining
from .app import Encoding, Output, progress, with_option_groups
from .inputs import Files, Source, expand, typed_texts
from .repair import repair_shard
from .runner import Job, Parallelism, map_shards, run_task
from .task import Task


class TextFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    HTML = "html"
    DOCBIN = "docbin"


class ListFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    DOCBIN = "docbin"


class ExplainFormat(StrEnum):
    TEXT = "text"
    HTML = "html"


def format_option(default: str) -> Any:
    return typer.Option(case_sensitive=False, help=f"Default: what the suffix of --output names, else {default}.")


def add_commands(app: typer.Typer, task_type: type[Task], phrase: str) -> None:
    """`phrase` is an example for the help texts."""
    for command in (annotate, mine, explain, repair, suggest):
        help_text = (command.__doc__ or "").format(program=task_type.name, phrase=phrase)
        app.command(help=help_text)(with_option_groups(command, task=task_type))


def annotate(
    source: Source,
    task: Task,
    parallelism: Parallelism,
    format: Annotated[TextFormat | None, format_option("text")] = None,
    output: Output = None,
) -> None:
    """Annotate files or standard input.

    \b
    Examples:
      echo "{phrase}" | {program} annotate
      {program} annotate --format jsonl --unit paragraph book.txt
      {program} annotate notes/ -o results.html
    """
    chosen = formats.choose_format(format, output, TextFormat.TEXT)
    if chosen == TextFormat.DOCBIN:
        formats.write_docbin(task, source, parallelism, output)
    elif chosen == TextFormat.HTML:
        formats.write_page(output, task.name, run_task(task, source, parallelism, formats.as_html))
    else:
        render = formats.as_jsonl if chosen == TextFormat.JSONL else formats.as_text
        formats.write_pieces(output, run_task(task, source, parallelism, render))


def mine(
    source: Source,
    task: Task,
    parallelism: Parallelism,
    each: Annotated[bool, typer.Option("--each", help="One row for each occurrence, in place of counts.")] = False,
    min_probability: Annotated[float, typer.Option(min=0, max=1, help="Leave out less certain rows.")] = 0.0,
    format: Annotated[ListFormat | None, format_option("table")] = None,
    output: Output = None,
) -> None:
    """List what a corpus holds, with counts and places.

    \b
    Examples:
      {program} mine documents/
      {program} mine reviews.csv --column body --each -o found.csv
    """
    chosen = formats.choose_format(format, output, ListFormat.TABLE)
    if chosen == ListFormat.DOCBIN:
        return formats.write_docbin(task, source, parallelism, output)
    found = chain.from_iterable(run_task(task, source, parallelism, mining.mined))
    kept = (occurrence for occurrence in found if occurrence.probability >= min_probability)
    header = [*([] if each else ["count"]), *task.mined_columns, *mining.PLACE_COLUMNS]
    rows = (item.row() for item in (kept if each else sorted(mining.tally(kept), key=lambda t: -t.count)))
    if chosen == ListFormat.CSV:
        write_rows(output, header, rows)
    elif chosen == ListFormat.JSONL:
        formats.write_pieces(output, (formats.json_line(dict(zip(header, row, strict=True))) for row in rows))
    else:
        write_lines(output, mining.table_lines(header, rows))


def explain(
    task: Task,
    texts: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]...", help="Phrases or sentences. Default: standard input.", show_default=False),
    ] = None,
    format: Annotated[ExplainFormat | None, format_option("text")] = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show the evidence behind each answer.

    \b
    Examples:
      {program} explain "{phrase}"
      {program} explain "{phrase}" -o why.html
    """
    as_page = formats.choose_format(format, output, ExplainFormat.TEXT) == ExplainFormat.HTML
    nlp = task.load()
    component = task.component(nlp)

    def pieces() -> Iterator[str]:
        for passage in typed_texts(texts, encoding):
            doc = task.doc_to_explain(nlp, passage.text)
            spans = list(doc.spans[component.spans_key])
            reasons = [component.explain(span) for span in spans]
            if as_page:
                yield draw_passage("", doc, [(span, task.result(span)) for span in spans], reasons)
            else:
                yield "\n\n".join(reasons or [f"{passage.text}\n  nothing to decide here"]) + "\n\n"

    if as_page:
        formats.write_page(output, task.name, pieces())
    else:
        formats.write_pieces(output, pieces())


def repair(
    task: Task,
    parallelism: Parallelism,
    files: Files = None,
    min_probability: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Leave less certain arcs alone. Default: the component's."),
    ] = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Repair a CoNLL-U parse inside the phrases found. Only HEAD and DEPREL change.

    \b
    Example:
      {program} repair parsed.conllu -o repaired.conllu
    """
    paths = expand(files, (".conllu",))
    sentences = progress(
        (sentence for path in paths for sentence in read_sentences(path, encoding)), task.name, "sentences"
    )
    work = partial(repair_shard, Job(task), min_probability)
    formats.write_pieces(output, map_shards(work, sentences, lambda sentence: 5 * len(sentence.lines), parallelism))


def suggest(
    source: Source,
    task: Task,
    parallelism: Parallelism,
    limit: Annotated[int, typer.Option(min=1, help="The most rows to list.")] = 200,
    output: Output = None,
) -> None:
    """Write a sheet of the phrases most worth labelling: the frequent and doubtful ones.

    \b
    Example:
      {program} suggest corpus/ -o sheet.csv    # fill it in, then see `{program} train --help`
    """
    if output and output.is_file() and output.stat().st_size:
        raise UserError(f"{output}: exists already, and may hold your labels; choose another name")
    tallies = mining.tally(chain.from_iterable(run_task(task, source, parallelism, mining.to_label)))
    doubtful = heapq.nlargest(limit, (entry for entry in tallies if entry.doubt), key=lambda entry: entry.doubt)
    header = ["count", *task.sheet_columns, "context", *mining.PLACE_COLUMNS]
    write_rows(output, header, (entry.row() for entry in doubtful))
