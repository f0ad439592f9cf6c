"""What each source of knowledge is worth: the default method with one more source at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_nominals.cli.app import progress
from spacy_nominals.reports import markdown_table

from ..knowledge import Knowledge
from ..model import Model
from ..phrases import Phrase
from ..training.examples import Example, Origin
from ..training.train import train
from .measures import accuracy, answers, calibration
from .paper import Tests


def ablation_table(examples: Sequence[Example], knowledge: Knowledge, raw: Sequence[Phrase], tests: Tests) -> str:
    header = ["knowledge", *(f"{name}: {measure}" for name in tests for measure in ("accuracy", "ECE"))]
    rows = []
    for name, model in progress(_models(examples, knowledge, raw), "training", "models"):
        given = [answers(model.decide, items) for items in tests.values()]
        rows.append([name, *(cell for each in given for cell in (accuracy(each), f"{calibration(each):.3f}"))])
    return markdown_table(header, rows)


def _models(examples: Sequence[Example], knowledge: Knowledge, raw: Sequence[Phrase]) -> Iterator[tuple[str, Model]]:
    nothing = Knowledge.empty()
    lexicons = replace(nothing, nouns=knowledge.nouns, adjectives=knowledge.adjectives)
    human = [example for example in examples if example.origin == Origin.TREEBANK]
    yield "treebank labels, words and tags", train(human, nothing)
    yield "+ model-labelled phrases", train(examples, nothing)
    yield "+ classes and grades of words", train(examples, lexicons)
    yield "+ word vectors", train(examples, replace(lexicons, vectors=knowledge.vectors))
    yield "+ counts from raw text (the default)", train(examples, knowledge)
    yield "+ bootstrapping", train(examples, knowledge, raw=raw)
