"""`ncbracket transformer`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from spacy_nominals.cli.app import Encoding, Output, progress
from spacy_nominals.errors import input_error
from spacy_nominals.files import read_lines, source_name
from spacy_nominals.sheets import write_rows
from spacy_nominals.transformer.adapters import Adapters
from spacy_nominals.transformer.commands import Encoder, Subject, transformer_app

from ..features import Words
from ..result import COMPONENT
from ..second_opinion import SHIPPED_ADAPTERS, question
from ..trees import MAX_TRAINED_WORDS, all_trees, format_readings

SUBJECT = Subject(Adapters(COMPONENT, "FacebookAI/roberta-base", layers=8, context=40), "en", f"{__package__}.course")
MIN_TAUGHT_PROBABILITY = 0.02
TEMPERATURE = 1.5
"""Left to itself, the encoder is too sure of held-out compounds."""
_PHRASES_AT_ONCE = 4096
app = transformer_app(SUBJECT)


@app.command()
def teach(
    compounds: Annotated[Path, typer.Argument(help="A compound on each line.")],
    adapters: Annotated[Path | None, typer.Option(help="In place of the shipped ones.")] = None,
    encoder: Encoder = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Label compounds with the encoder's own probabilities, for the ranker to learn from.

    \b
    Example:
      ncbracket transformer teach compounds.txt -o teacher.tsv.xz
    """
    phrases = list(_read_compounds(compounds, encoding))
    opinion = SUBJECT.opinion(adapters or SHIPPED_ADAPTERS, encoder)

    from scipy.special import softmax

    def rows() -> Iterator[tuple[str, str, str]]:
        for start in range(0, len(phrases), _PHRASES_AT_ONCE):
            batch = phrases[start : start + _PHRASES_AT_ONCE]
            scores = opinion.own_scores([question(words, all_trees(len(words))) for words in batch])
            for words, row in zip(batch, scores, strict=True):
                shares = softmax(row / TEMPERATURE)
                best, *others = (-shares).argsort(kind="stable")
                kept = [best, *(number for number in others if shares[number] >= MIN_TAUGHT_PROBABILITY)]
                trees = format_readings(all_trees(len(words))[number] for number in kept)
                yield " ".join(words), trees, " ".join(f"{share:.2f}" for share in shares[kept])

    write_rows(output, ("compound", "trees", "probabilities"), progress(rows(), "teaching", "compounds"))


def _read_compounds(path: Path, encoding: str) -> Iterator[Words]:
    for number, line in read_lines(path, encoding):
        if words := tuple(line.split()):
            if not 3 <= len(words) <= MAX_TRAINED_WORDS:
                cause = f"the teacher takes 3 to {MAX_TRAINED_WORDS} words, not {len(words)}"
                raise input_error(source_name(path), number, cause)
            yield words
