"""The `adjdep` command."""

from spacy_nominals.cli.app import new_app, run
from spacy_nominals.cli.commands import add_commands

from .evaluation.commands import compare, evaluate, report
from .task import AdjdepTask
from .training.commands import convert, extract, train, vectors
from .transformer import cli as transformer_commands

app = new_app("Find which noun the adjective describes in Japanese N1 の Adj N2.")
add_commands(app, AdjdepTask, "髪の長い少女が象の長い鼻をなでた。")
for command in (train, evaluate, convert, extract, vectors, compare, report):
    app.command()(command)
app.add_typer(transformer_commands.app, name="transformer")


def main() -> None:
    run(app, "adjdep")
