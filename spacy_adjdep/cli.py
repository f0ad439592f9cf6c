"""The `adjdep` command."""

from spacy_nominals.cli.app import new_app, run
from spacy_nominals.cli.commands import add_commands

from .task import AdjdepTask

app = new_app("Find which noun the adjective describes in Japanese N1 の Adj N2.")
add_commands(app, AdjdepTask, "髪の長い少女が象の長い鼻をなでた。")


def main() -> None:
    run(app, "adjdep")
