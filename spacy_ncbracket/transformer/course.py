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
from ..training.fitting import MAX_TRAINED_WORDS, Settings, fit, tree_scores
from ..training.train import TrainingData, fit_temperature


def lessons(folder: Path) -> list[Lesson]:
    """The model-labelled compounds that are in no treebank."""
    return [
        lesson(item.words, ranker_lessons.Lesson.of(item).ranking)
        for item in _without_treebanks(TrainingData.read(folder)).labelled
        if 3 <= len(item.words) <= MAX_TRAINED_WORDS
    ]


def trials(folder: Path, gold: Path | None, context: int) -> list[Trial]:
    """The fast probabilities come from a ranker that is trained here, without these compounds."""
    rest, table = _without_treebanks(TrainingData.read(folder)), shipped_table()
    items = read_items(folder, assets.TREEBANK_TRAIN, assets.BLIND_TRAIN)
    items = sorted((i for i in items if len(i.pattern) <= MAX_TRAINED_WORDS), key=lambda i: len(i.pattern))
    held_out = [ranker_lessons.Lesson.of(item.gold) for item in items]
    groups = ranker_lessons.make_groups(held_out, rest.lexicon, rest.memory.compounds(), table)
    network = fit(rest.groups(table), Settings())
    temperature = fit_temperature(network, groups)
    fast = [row for group in groups for row in softmax(tree_scores(network, group) / temperature, axis=1)]
    records = reversed([record for _, record in read_jsonl(gold)] if gold else [])
    places = {Labelled(tuple(r["words"]), ()).key: (r["text"], *r["span"]) for r in records}
    found = []
    for item, taught, shares in zip(items, held_out, fast, strict=True):
        bare, place = lesson(item.gold.words, taught.ranking), places.get(item.gold.key)
        rows = [name for name, belongs in GROUPS.items() if belongs(item)]
        found.append(Trial(bare.within(*place, context) if place else bare, shares, rows))
    return found


def _without_treebanks(data: TrainingData) -> TrainingData:
    return data.without({item.key for item in data.treebank})
