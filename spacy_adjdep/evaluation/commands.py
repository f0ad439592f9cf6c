"""The commands that measure models."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_nominals.cli.app import Encoding, Output
from spacy_nominals.errors import input_error
from spacy_nominals.files import write_lines
from spacy_nominals.reports import markdown_table

from .. import load
from ..model import Model, shipped_model
from ..result import COMPONENT
from ..training.assets import EVERYDAY_TEST, HUMAN_TEST, Assets, without_pairs
from ..training.commands import DEFAULT_ASSETS, AssetsFolder
from ..training.labels import read_labels
from .sentences import parse_once, read_gold_sentences

ModelFile = Annotated[Path | None, typer.Option(help="A file from `adjdep train`.")]


def evaluate(
    labels: Annotated[Path, typer.Argument(help="A label sheet or CoNLL-U treebank that training did not see.")],
    model: ModelFile = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure the shipped model, and yours beside it.

    \b
    adjdep evaluate test.csv --model mine.zip
    """
    from .measures import accuracy, answers, calibration

    items = read_labels(labels, encoding)
    models = {"shipped": shipped_model()} | ({str(model): Model.read(model)} if model else {})
    rows = []
    for name, each in models.items():
        given = answers(each.decide, items)
        errors, missed = sum(not answer.right for answer in given), sum(not answer.rule for answer in given)
        rows.append([name, len(given), accuracy(given), errors, missed, f"{calibration(given):.3f}"])
    header = ["model", "phrases", "accuracy (95% interval)", "errors", "not found", "calibration error"]
    write_lines(output, [markdown_table(header, rows)])


def compare(
    gold: Annotated[Path, typer.Argument(help="JSON lines with text, label and the offsets n1, adj and n2.")],
    parser: Annotated[list[str] | None, typer.Option(help="A spaCy pipeline to compare. Can be repeated.")] = None,
    model: ModelFile = None,
    cache: Annotated[Path, typer.Option(help="Folder that keeps the parsers' answers.")] = Path("metrics/parses"),
    output: Output = None,
) -> None:
    """Measure from raw text, beside parsers and their repaired parses.

    \b
    adjdep compare gold-dev.jsonl --parser ja_ginza
    """
    from .comparison import comparison_table

    sentences = read_gold_sentences(gold)
    if not sentences:
        raise input_error(gold, None, "holds no sentences")
    nlp = load(set_heads=True)
    nlp.get_pipe(COMPONENT).initialize(model=model)  # type: ignore[attr-defined]
    texts = [sentence.text for sentence in sentences]
    parses = {name: parse_once(name, texts, nlp, cache) for name in parser or []}
    write_lines(output, [comparison_table(nlp, sentences, parses)])


def report(
    assets: AssetsFolder = DEFAULT_ASSETS,
    figures: Annotated[Path | None, typer.Option(help="Folder to draw the paper's figures in.")] = None,
    ablation: Annotated[bool, typer.Option(help="Also measure each source of knowledge (minutes).")] = False,
    output: Output = None,
) -> None:
    """Repeat the paper's experiment on an assets folder.

    \b
    adjdep report --figures docs/img -o metrics/japanese.md
    """
    from .ablation import ablation_table
    from .paper import draw_figures, paper_table

    folder = Assets(assets)
    tests = {"treebanks": read_labels(assets / HUMAN_TEST), "everyday": read_labels(assets / EVERYDAY_TEST)}
    examples = without_pairs(folder.examples(), (item.phrase for item in tests["everyday"] if item.phrase))
    if figures:
        draw_figures(examples, tests["treebanks"], figures)
    knowledge, raw = folder.knowledge(), folder.unlabelled()
    tables = [paper_table(examples, raw, knowledge.counts, tests)]
    if ablation:
        tables.append(ablation_table(examples, knowledge, raw, tests))
    write_lines(output, ["\n\n".join(tables)])
