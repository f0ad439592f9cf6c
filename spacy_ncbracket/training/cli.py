"""The commands that train and evaluate the ranker. Each imports what it needs, to keep the others quick."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin

from spacy_nominals.cli.app import Encoding, Output, new_app
from spacy_nominals.errors import UserError, input_error
from spacy_nominals.files import plain_suffix, write_bytes, write_lines

from ..bracketer import Bracketer
from ..crosslingual.table import read_table
from ..gold import gold_compounds
from ..labelled import Labelled
from ..ranker import read_ranker
from ..result import COMPONENT
from ..task import TableFile

app = new_app("")
Corpora = Annotated[Path, typer.Argument(help="The corpus folder that docs/training.md describes.")]
Assets = Annotated[Path, typer.Option(help="The folder of English assets.")]
Model = Annotated[Path | None, typer.Option(help="A model from `train`, in place of the shipped one.")]
LabelFiles = Annotated[list[Path], typer.Argument(help="Filled-in sheets or CoNLL-U treebanks.")]
DEFAULT_ASSETS = Path("assets/en")


@app.command()
def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    labels: Annotated[
        list[Path] | None, typer.Option(help="A filled-in sheet or a CoNLL-U treebank. Repeatable.")
    ] = None,
    assets: Annotated[Path | None, typer.Option(help="Train from this folder, not on top of a model.")] = None,
    model: Model = None,
    table: TableFile = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Train on top of the shipped model with your labels, or from the assets.

    \b
    Examples:
      ncbracket train --labels sheet.csv -o my-model.zip
      ncbracket train --assets assets/en -o ranker.zip
    """
    from . import train as training

    if not (labels or assets) or (assets and model):
        raise UserError("give --labels to train on top of a model, or --assets without --model to start afresh")
    own = _read_all(labels or [], encoding)
    bracketer = _bracketer(model, table)
    ranker = training.train(training.TrainingData.read(assets), bracketer.table) if assets else bracketer.ranker
    write_bytes(output, (training.adapt(ranker, bracketer.table, own) if own else ranker).to_bytes())


@app.command()
def evaluate(
    files: LabelFiles,
    model: Model = None,
    table: TableFile = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score the shipped model on labelled compounds and, beside it, your own model or table.

    \b
    Example:
      ncbracket evaluate held-out.csv --model my-model.zip
    """
    from .evaluation import before_and_after

    own = _bracketer(model, table) if model or table else None
    write_lines(output, [before_and_after(_read_all(files, encoding), own)])


@app.command()
def convert(
    files: LabelFiles,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    adjectives: Annotated[
        bool, typer.Option("--adjectives", help="Include a treebank's adjectives before the nouns.")
    ] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Turn labels into gold Docs for `spacy train` and `spacy evaluate`.

    \b
    Example:
      ncbracket convert treebank.conllu -o train.spacy
    """
    docs = (doc for path in files for doc in _gold_docs(path, encoding, adjectives))
    write_bytes(output, DocBin(docs=docs).to_bytes())


@app.command()
def report(
    assets: Assets = DEFAULT_ASSETS, model: Model = None, table: TableFile = None, output: Output = None
) -> None:
    """The tables of docs/results-english.md, from the held-out compounds in the assets.

    \b
    Example:
      ncbracket report --assets assets/en
    """
    from .evaluation import held_out_report

    write_lines(output, held_out_report(assets, _bracketer(model, table)))


@app.command()
def report_text(
    corpora: Corpora,
    host: Annotated[str, typer.Option(help="The pipeline to run on and to repair.")] = "en_core_web_sm",
    output: Output = None,
) -> None:
    """Find, bracket and repair the held-out compounds in their sentences.

    \b
    Example:
      ncbracket report-text corpora
    """
    from .raw_text import raw_text_report

    write_lines(output, raw_text_report(corpora, host))


@app.command()
def ablate(assets: Assets = DEFAULT_ASSETS, table: TableFile = None, output: Output = None) -> None:
    """Train without each source of evidence in turn, to show what it is worth. Takes some minutes.

    \b
    Example:
      ncbracket ablate --assets assets/en
    """
    from .ablation import ablation_report

    write_lines(output, [ablation_report(assets, _bracketer(None, table).table)])


@app.command()
def extract(
    corpora: Corpora,
    assets: Assets = DEFAULT_ASSETS,
    vectors: Annotated[str, typer.Option(help="The spaCy pipeline to take word vectors from.")] = "en_core_web_lg",
    peer: Annotated[list[str] | None, typer.Option(help="A parser whose answers to record. Repeatable.")] = None,
) -> None:
    """Make the lexicon and the treebank compounds of the assets from corpora.

    \b
    Example:
      ncbracket extract corpora --peer en_core_web_sm --peer en_core_web_trf
    """
    from .extract import extract_lexicon, extract_treebanks

    extract_treebanks(corpora, peer or [], assets)
    extract_lexicon(corpora, vectors, assets)


def _bracketer(model: Path | None, table: Path | None) -> Bracketer:
    return Bracketer(own_ranker=read_ranker(model) if model else None, own_table=read_table(table) if table else None)


def _gold_docs(path: Path, encoding: str, adjectives: bool = True) -> Iterator[Doc]:
    from .assets import read_labels
    from .treebanks import phrase_docs, read_treebank

    if plain_suffix(path) == ".conllu":
        return read_treebank(path, encoding, adjectives=adjectives)
    return phrase_docs(read_labels(path, encoding))


def _read_all(paths: list[Path], encoding: str) -> list[Labelled]:
    labels = []
    for path in paths:
        gold = (item for doc in _gold_docs(path, encoding) for _, item in gold_compounds(doc, COMPONENT))
        found = [item for item in gold if len(item.words) > 2]
        if not found:
            raise input_error(path, None, "holds no labelled compound of three or more words")
        labels += found
    return labels
