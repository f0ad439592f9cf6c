"""Training the shipped ranker from the assets, and training on top of a ranker with a user's labels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax, softmax
from threadpoolctl import threadpool_limits

from spacy_nominals.errors import UserError

from ..crosslingual.table import Table
from ..labelled import Labelled, Memory
from ..lexicon import Lexicon
from ..ranker import ATTACH, EITHER, Network, Ranker
from ..trees import heads
from . import assets
from .fitting import Group, Settings, fit, tree_scores
from .lessons import Lesson, make_groups

TREEBANK_WEIGHT, CRAFT_WEIGHT, TEACHER_WEIGHT = 2.0, 0.3, 0.6
USER_SHARE = 0.15
"""The share of the loss that a user's labels take, unless that gives each more than `MAX_USER_WEIGHT`."""
MAX_USER_WEIGHT = 5.0
_ADAPTING = Settings(
    epochs=3, batch_size=128, learn_rate=5e-4, weight_decay=0.0, vector_dropout=0.0, hidden_dropout=0.0
)


@dataclass(frozen=True)
class TrainingData:
    lexicon: Lexicon
    labelled: list[Labelled]
    """Model-labelled."""
    treebank: list[Labelled]
    craft: list[Labelled]
    taught: dict[tuple[str, ...], Lesson]
    """The transformer's answers on compounds that have no label."""

    @classmethod
    def read(cls, folder: Path) -> "TrainingData":
        """No compound of a test set is in it, in any spelling."""
        tests = (assets.TREEBANK_DEV, assets.TRANSLATED_TEST)
        held_out = {item.key for name in tests for item in assets.read_labels(folder / name)}
        sheets = sorted((folder / assets.LABELLED).glob("*.tsv"))
        sheets += [folder / assets.TRANSLATED_TRAIN, folder / assets.BLIND_TRAIN]
        rows = list(assets.read_sheet(folder / assets.TREEBANK_TRAIN))
        return cls(
            assets.read_lexicon(folder),
            [item for sheet in sheets for item in assets.read_labels(sheet)],
            [item for item, cells in rows if cells["source"] != "craft"],
            [item for item, cells in rows if cells["source"] == "craft" and not _is_flat(item)],
            {
                item.key: Lesson(item.words, ranking, None, TEACHER_WEIGHT)
                for item, ranking in assets.read_teacher(folder)
            },
        ).without(held_out)

    def without(self, keys: Collection[tuple[str, ...]]) -> "TrainingData":
        """Also leaves one label for each compound in each source."""

        def kept(items: list[Labelled]) -> list[Labelled]:
            return [item for key, item in {item.key: item for item in items}.items() if key not in keys]

        labelled = {item.key for item in (*self.labelled, *self.treebank)}
        taught = {key: lesson for key, lesson in self.taught.items() if key not in keys and key not in labelled}
        return TrainingData(self.lexicon, kept(self.labelled), kept(self.treebank), kept(self.craft), taught)

    @property
    def calibration_half(self) -> dict[tuple[str, ...], Labelled]:
        return {item.key: item for item in self.treebank[::2]}

    @property
    def memory(self) -> Memory:
        """Where the sources differ, the model's label holds: a treebank may just have left the phrase flat."""
        return Memory.of([*self.craft, *(item for item in self.treebank if not _is_flat(item)), *self.labelled])

    def groups(self, table: Table) -> list[Group]:
        lessons = [
            *map(Lesson.of, self.labelled),
            *(Lesson.of(item, TREEBANK_WEIGHT, all_readings=False) for item in self.treebank),
            *(Lesson.of(item, CRAFT_WEIGHT, all_readings=False) for item in self.craft),
            *self.taught.values(),
        ]
        return make_groups(lessons, self.lexicon, self.memory.compounds(), table)


@threadpool_limits.wrap(limits=1)  # The number of threads changes the rounding.
def train(data: TrainingData, table: Table) -> Ranker:
    """Fit without half of the treebanks, to calibrate on that half, and then on everything."""
    held_out = data.calibration_half
    rest = data.without(held_out)
    trial, known = fit(rest.groups(table), Settings()), rest.memory.compounds()

    def groups(items: Iterable[Labelled]) -> list[Group]:
        return make_groups(map(Lesson.of, items), data.lexicon, known, table)

    temperature = fit_temperature(trial, groups(held_out.values()))
    threshold = fit_threshold(trial, groups(item for item in data.labelled if item.key in held_out))
    network = fit(data.groups(table), Settings())
    return Ranker(data.lexicon, data.memory, _calibrated(network, temperature, threshold))


def adapt(ranker: Ranker, table: Table, labels: Sequence[Labelled]) -> Ranker:
    """Learn the labels, while the network is held to its own answers on the compounds that it remembers."""
    new = {item.key: item for item in labels if len(item.words) > 2}
    if not new:
        raise UserError("there is no labelled compound of three or more words to learn from")
    old = [item for item in ranker.memory.compounds() if item.key not in new]
    known = [*old, *new.values()]
    weight = min(MAX_USER_WEIGHT, max(1.0, USER_SHARE * len(old) / len(new)))
    rehearsed = make_groups(map(Lesson.of, old), ranker.lexicon, known, table)
    groups = [
        *(_with_own_answers(group, ranker.network) for group in rehearsed),
        *make_groups((Lesson.of(item, weight) for item in new.values()), ranker.lexicon, known, table),
    ]
    return Ranker(ranker.lexicon, Memory.of(known), fit(groups, _ADAPTING, start=ranker.network))


def fit_temperature(network: Network, groups: Sequence[Group]) -> float:
    scored = [(tree_scores(network, group), group.targets) for group in groups]

    def loss(temperature: float) -> float:
        return -sum((log_softmax(scores / temperature, axis=1) * targets).sum() for scores, targets in scored)

    return float(minimize_scalar(loss, bounds=(0.5, 4.0)).x)


def fit_threshold(network: Network, groups: Sequence[Group]) -> float:
    """The score at which as many arcs are called either-way as the labels call so."""
    scores = np.concatenate([network(group.features)[..., EITHER].ravel() for group in groups])
    return float(np.quantile(scores, 1 - np.concatenate([group.either.ravel() for group in groups]).mean()))


def _calibrated(network: Network, temperature: float, threshold: float) -> Network:
    scale, shift = np.ones_like(network.output_bias), np.zeros_like(network.output_bias)
    scale[ATTACH], shift[EITHER] = 1 / temperature, threshold
    return network._replace(
        output_weights=network.output_weights * scale,
        output_bias=network.output_bias * scale - shift,
        vote_weight=network.vote_weight * scale[ATTACH],
    )


def _with_own_answers(group: Group, network: Network) -> Group:
    return group._replace(
        targets=softmax(tree_scores(network, group), axis=1),
        either=expit(network(group.features)[..., EITHER]),
    )


def _is_flat(item: Labelled) -> bool:
    return len(set(heads(item.readings[0]).values())) == 1
