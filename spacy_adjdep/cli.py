"""The `adjdep` command."""

from spacy_nominals.cli.app import new_app, run

app = new_app("Find which noun the adjective describes in Japanese N1 の Adj N2.")


def main() -> None:
    run(app, "adjdep")
