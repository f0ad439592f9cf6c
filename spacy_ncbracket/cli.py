"""The `ncbracket` command."""

from enum import StrEnum
from itertools import tee
from typing import Annotated

from spacy_nominals.cli import formats
from spacy_nominals.cli.app import Output, new_app, progress, run, with_option_groups
from spacy_nominals.cli.commands import add_commands, format_option
from spacy_nominals.cli.inputs import Passage, Source
from spacy_nominals.errors import UserError, input_error

from .bracketer import split_phrase
from .crosslingual import cli as table_commands
from .features import Words
from .result import Bracketing
from .tagger import cli as tagger_commands
from .task import NcbracketTask, summarise
from .training import cli as training_commands
from .transformer import cli as transformer_commands

app = new_app("Bracket English noun compounds: [[human rights] violations].")
add_commands(app, NcbracketTask, "They reported human rights violations.")


class PhraseFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    HTML = "html"


@app.command()
@with_option_groups
def bracket(
    source: Source,
    task: NcbracketTask,
    format: Annotated[PhraseFormat | None, format_option("text")] = None,
    output: Output = None,
) -> None:
    """Bracket bare phrases, one a line: terms, queries, product titles. Blank lines are skipped.

    \b
    Examples:
      echo "air traffic control centres" | ncbracket bracket
      ncbracket bracket products.csv --column title -o trees.jsonl
    """
    chosen = formats.choose_format(format, output, PhraseFormat.TEXT)
    component = task.component(task.load())
    passages, ahead = tee(
        passage for passage in progress(source.passages(" "), "bracket", "phrases") if passage.text.strip()
    )
    compounds = map(_words, ahead)
    results = map(component.bracket, compounds) if source.interactive else component.bracket_many(compounds)
    pieces = (_render(chosen, passage, result) for result, passage in zip(results, passages, strict=True))
    if chosen == PhraseFormat.HTML:
        formats.write_page(output, task.name, pieces)
    else:
        formats.write_pieces(output, pieces)


def _words(passage: Passage) -> Words:
    try:
        return split_phrase(passage.text)
    except UserError as error:
        raise input_error(passage.file, passage.line, str(error)) from error


def _render(chosen: PhraseFormat, passage: Passage, result: Bracketing) -> str:
    if chosen == PhraseFormat.JSONL:
        return formats.json_line({**passage._asdict(), **result.to_dict()})
    return result._repr_html_() if chosen == PhraseFormat.HTML else f"{summarise(result)}\n"


app.add_typer(training_commands.app)
app.add_typer(table_commands.app, name="table")
app.add_typer(tagger_commands.app, name="tagger")
app.add_typer(transformer_commands.app, name="transformer")


def main() -> None:
    run(app, "ncbracket")
