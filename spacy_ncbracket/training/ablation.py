"""What each source of evidence is worth, on the treebanks' training compounds, held out from a model of their own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import log_softmax

from spacy_nominals.reports import markdown_table

from ..crosslingual.table import Table
from ..features import SOURCES
from ..trees import MAX_TRAINED_WORDS
from . import assets
from .evaluation import GROUPS, read_items
from .fitting import Group, Settings, fit, tree_scores
from .lessons import Lesson, make_groups
from .train import TrainingData

VOTES = "votes"
LEFT_OUT_INPUTS = {
    "nothing": (),
    "whole-compound votes": (VOTES,),
    "all translations": (VOTES, "translations"),
    "monolingual association": ("association",),
    "association and translations": (VOTES, "translations", "association"),
    "word vectors, usage and spelling": ("vectors", "usage", "spelling"),
    "counts from labels": ("labelled",),
}
_SHOWN_GROUPS = (
    "three nouns",
    "three nouns, undisputed",
    "four or more, names too",
    "with adjectives",
    "all",
)


def ablation_report(folder: Path, table: Table) -> str:
    items = read_items(folder, assets.TREEBANK_TRAIN, assets.BLIND_TRAIN)
    # In the order of `make_groups`.
    items = sorted((item for item in items if len(item.pattern) <= MAX_TRAINED_WORDS), key=lambda i: len(i.pattern))
    members = np.array([[GROUPS[name](item) for item in items] for name in _SHOWN_GROUPS])
    data = TrainingData.read(folder).without({item.gold.key for item in items})

    def prepare(training: TrainingData) -> tuple[list[Group], list[Group]]:
        lessons = (Lesson.of(item.gold) for item in items)
        return training.groups(table), make_groups(lessons, data.lexicon, training.memory.compounds(), table)

    def row(name: str, groups: tuple[list[Group], list[Group]], inputs: Sequence[str] = ()) -> list[str]:
        training, held_out = ([_without(group, inputs) for group in part] for part in groups)
        network = fit(training, Settings())
        right, losses = [], []
        for group in held_out:
            scores = tree_scores(network, group)
            right += list(scores.argmax(axis=1) == group.targets.argmax(axis=1))
            losses += list(-(log_softmax(scores, axis=1) * group.targets).sum(axis=1))
        shares = (f"{100 * np.mean(right, where=chosen):.1f}" for chosen in members)
        return [name, *shares, f"{np.mean(losses, where=[item.undisputed for item in items]):.3f}"]

    everything = prepare(data)
    rows = [row(name, everything, inputs) for name, inputs in LEFT_OUT_INPUTS.items()]
    smaller = {
        "CRAFT's brackets": replace(data, craft=[]),
        "the teacher": replace(data, taught={}),
        "the teacher and nine tenths of the model labels": replace(data, labelled=data.labelled[::10], taught={}),
    }
    rows += [row(name, prepare(training)) for name, training in smaller.items()]
    titles = (f"{name} ({chosen.sum()})" for name, chosen in zip(_SHOWN_GROUPS, members, strict=True))
    return markdown_table(["left out", *titles, "log loss, undisputed"], rows)


def _without(group: Group, inputs: Sequence[str]) -> Group:
    return group._replace(
        features=group.features * ~np.isin(SOURCES, inputs), votes=group.votes * (VOTES not in inputs)
    )
