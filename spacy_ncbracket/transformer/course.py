"""What the transformer learns from the English assets, and the treebank compounds that it is tried on."""

from pathlib import Path

from scipy.special import softmax

from spacy_nominals.files import read_jsonl
from spacy_nominals.transformer.questions import Lesson
from spacy_nominals.transformer.training import Trial

from ..crosslingual.table import shipped_table
from ..labelled import Labelled
from ..second_opinion import lesson
from ..training import assets
from ..training import lessons as ranker_lessons
from ..training.evaluation import GROUPS, read_items
from ..training.fitting import Settings, fit, tree_scores
from ..training.train import TrainingData, fit_temperature
from ..trees import MAX_TRAINED_WORDS


def lessons(folder: Path) -> list[Lesson]:
    rest, _ = _split(folder)
    return [
        lesson(item.words, ranker_lessons.Lesson.of(item).ranking)
        for item in (*rest.labelled, *rest.treebank)
        if 3 <= len(item.words) <= MAX_TRAINED_WORDS
    ]


def trials(folder: Path, gold: Path | None, context: int) -> list[Trial]:
    """The fast probabilities come from a ranker that is trained here, without these compounds."""
    (rest, keys), table = _split(folder), shipped_table()
    items = [
        item
        for item in read_items(folder, assets.TREEBANK_TRAIN, assets.BLIND_TRAIN)
        if item.gold.key in keys and len(item.pattern) <= MAX_TRAINED_WORDS
    ]
    items.sort(key=lambda item: len(item.pattern))  # The order of `make_groups`.
    held_out = [ranker_lessons.Lesson.of(item.gold) for item in items]
    groups = ranker_lessons.make_groups(held_out, rest.lexicon, rest.memory.compounds(), table)
    network = fit(rest.groups(table), Settings())
    temperature = fit_temperature(network, groups)
    fast = [row for group in groups for row in softmax(tree_scores(network, group) / temperature, axis=1)]
    records = reversed([record for _, record in read_jsonl(gold)] if gold else [])
    places = {Labelled(tuple(r["words"]), ()).key: (r["text"], r["span"][0], r["span"][1]) for r in records}
    found = []
    for item, taught, shares in zip(items, held_out, fast, strict=True):
        bare, place = lesson(item.gold.words, taught.ranking), places.get(item.gold.key)
        rows = [name for name, belongs in GROUPS.items() if belongs(item)]
        found.append(Trial(bare.within(*place, context) if place else bare, shares, rows))
    return found


def _split(folder: Path) -> tuple[TrainingData, set[tuple[str, ...]]]:
    """Held out is the half of the treebanks on which the ranker is calibrated too."""
    data = TrainingData.read(folder)
    keys = set(data.calibration_half)
    return data.without(keys), keys
