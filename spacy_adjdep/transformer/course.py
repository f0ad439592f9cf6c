"""What the transformer learns from the Japanese assets, and the phrases that it is tried on."""

from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_nominals.transformer.questions import Lesson
from spacy_nominals.transformer.training import Trial

from ..evaluation.sentences import read_gold_sentences
from ..occurrences import find_occurrences, occurrence_within
from ..phrases import Phrase
from ..second_opinion import in_text, question, shares, targets
from ..training.assets import EVERYDAY_TEST, SHEETS, Assets
from ..training.examples import Example, Origin
from ..training.labels import read_labels
from ..training.train import train

HELD_OUT_ONE_IN = 16
_GROUPS = {
    Origin.TREEBANK: "treebanks",
    Origin.NATURAL: "model-labelled, natural",
    Origin.BALANCED: "model-labelled, balanced",
}


class Item(NamedTuple):
    example: Example
    lesson: Lesson


def lessons(folder: Path) -> list[Lesson]:
    return [item.lesson for item in _split(folder)[0]]


def trials(folder: Path, gold: Path | None, context: int) -> list[Trial]:
    """The fast probabilities come from a list that is trained here, without these phrases."""
    taught, held_out = _split(folder)
    model = train([item.example for item in taught], Assets(folder).knowledge())
    placed = {
        found.phrase: in_text(sentence.text, found, context)
        for sentence in (read_gold_sentences(gold) if gold else [])
        if (found := occurrence_within(find_occurrences(sentence.text), sentence.n1[1] - 1, sentence.adj[1]))
    }
    return [
        Trial(
            lesson._replace(question=placed.get(example.phrase, lesson.question)),
            np.array(shares(model.decide(example.phrase))),
            [_GROUPS[example.origin], "all"],
        )
        for example, lesson in held_out
    ]


def _split(folder: Path) -> tuple[list[Item], list[Item]]:
    """Held out are the treebanks, and every phrase of some of the pairs of N1 and adjective."""
    tested = {_pair(row.phrase) for row in read_labels(folder / EVERYDAY_TEST) if row.phrase}
    items = [
        Item(Example(row.phrase, row.label, origin), Lesson(question(*row.parts), targets(row.label)))
        for name, origin in SHEETS.items()
        for row in read_labels(folder / name)
        if row.phrase and _pair(row.phrase) not in tested
    ]
    human = {example.phrase for example, _ in items if example.origin == Origin.TREEBANK}
    taught, held_out = [], []
    for item in items:
        phrase = item.example.phrase
        if phrase in human or crc32(_pair(phrase).encode()) % HELD_OUT_ONE_IN == 0:
            held_out.append(item)
        else:
            taught.append(item)
    return taught, held_out


def _pair(phrase: Phrase) -> str:
    return f"{phrase.n1.head} {phrase.adj.head}"
