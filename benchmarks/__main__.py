import os

# Before NumPy loads: every figure is for one core.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from spacy_nominals.cli.app import new_app, run

from .commands import command_table, start_up_table
from .corpus import Corpus
from .library import bracket_table, pipeline_table

app = new_app("")


@app.command()
def main(
    japanese: Annotated[Path, typer.Argument(help="Text, or JSONL with a field `ja`.")],
    english: Annotated[Path, typer.Argument(help="A sentence a line, or JSONL with a field `en`.")],
    commands: Annotated[bool, typer.Option(help="Time the commands too, which takes longest.")] = True,
) -> None:
    """Time each interface beside ja_ginza and en_core_web_sm, and print Markdown."""
    corpora = Corpus.japanese(japanese), Corpus.english(english)
    for corpus in corpora:
        print(f"### {corpus.name}\n\n{pipeline_table(corpus)}\n", flush=True)
    print(f"{bracket_table(corpora[1])}\n\n### Starting up\n\n{start_up_table()}\n", flush=True)
    for corpus in corpora if commands else ():
        with TemporaryDirectory() as folder:
            print(f"### The {corpus.name} command\n\n{command_table(corpus, Path(folder))}\n", flush=True)


run(app, "python -m benchmarks")
