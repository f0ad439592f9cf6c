"""Accuracy on labelled word tuples, beside the parsers' recorded answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_nominals.reports import markdown_table
from spacy_nominals.stats import calibration_error, paired_p_value, proportion

from ..bracketer import Bracketer
from ..labelled import Labelled
from ..result import Bracketing
from ..trees import Readings, Tree, left_branching
from . import assets

OURS = "ncbracket"
_OWN_COLUMNS = ("compound", "trees", "source", "pattern")


class Item(NamedTuple):
    gold: Labelled
    pattern: str
    """A letter for each word: N for a common noun, P for a proper noun, A for an adjective."""
    blind: Readings
    """A model's label, made without seeing the treebank's."""
    peers: dict[str, Tree]

    @property
    def undisputed(self) -> bool:
        return self.blind[:1] == self.gold.readings[:1]


GROUPS: dict[str, Callable[[Item], bool]] = {
    "three nouns": lambda item: item.pattern == "NNN",
    "three nouns, undisputed": lambda item: item.pattern == "NNN" and item.undisputed,
    "three, with a name": lambda item: len(item.pattern) == 3 and "P" in item.pattern and "A" not in item.pattern,
    "four or more nouns": lambda item: len(item.pattern) > 3 and set(item.pattern) == {"N"},
    "four or more, names too": lambda item: len(item.pattern) > 3 and "A" not in item.pattern,
    "with adjectives": lambda item: "A" in item.pattern,
    "with adjectives, undisputed": lambda item: "A" in item.pattern and item.undisputed,
    "all": lambda item: True,
}


def read_items(folder: Path, treebank: str, blind: str) -> list[Item]:
    """Each compound once, at its first occurrence. CRAFT is left out, as its flat labels are unreliable."""
    blind_labels = {item.key: item.readings for item in assets.read_labels(folder / blind)}
    items: dict[tuple[str, ...], Item] = {}
    for gold, cells in assets.read_sheet(folder / treebank):
        if cells["source"] != "craft":
            peers = {
                name: Labelled.parse(cells["compound"], label).readings[0]
                for name, label in cells.items()
                if name not in _OWN_COLUMNS
            }
            items.setdefault(gold.key, Item(gold, cells["pattern"], blind_labels.get(gold.key, ()), peers))
    return list(items.values())


def held_out_report(folder: Path, bracketer: Bracketer) -> Iterator[str]:
    items = read_items(folder, assets.TREEBANK_DEV, assets.BLIND_DEV)
    results = list(bracketer.bracket_many(item.gold.words for item in items))
    answers = {
        "always left": [left_branching(len(item.pattern)) for item in items],
        **{peer: [item.peers[peer] for item in items] for peer in items[0].peers},
        OURS: [result.tree for result in results],
    }
    yield f"### Exact trees\n\n{accuracy_table(items, answers)}\n"
    yield f"### Calibration\n\n{calibration_table(items, results)}\n"
    yield f"### Indeterminacy\n\n{_indeterminacy_table(items, results)}\n"
    yield f"### The labelling guide against the treebanks\n\n{_guide_table(folder)}"


def accuracy_table(items: Sequence[Item], answers: Mapping[str, Sequence[Tree]]) -> str:
    """The p value compares the last two systems."""
    rows = []
    for group, belongs in GROUPS.items():
        outcomes = [
            [tree in item.gold.readings for item, tree in zip(items, trees, strict=True) if belongs(item)]
            for trees in answers.values()
        ]
        rows.append([group, len(outcomes[0]), *map(proportion, outcomes), f"{paired_p_value(*outcomes[-2:]):.2f}"])
    return markdown_table(["compounds", "n", *answers, "p"], rows)


def calibration_table(items: Sequence[Item], results: Sequence[Bracketing]) -> str:
    rows = []
    for group in ("three nouns", "three nouns, undisputed", "all"):
        pairs = [(item, result) for item, result in zip(items, results, strict=True) if GROUPS[group](item)]
        claimed = [result.probability for _, result in pairs]
        right = [result.tree in item.gold.readings for item, result in pairs]
        mean = f"{100 * sum(claimed) / len(pairs):.1f}"
        rows.append([group, len(pairs), mean, proportion(right), f"{calibration_error(claimed, right):.3f}"])
    return markdown_table(["compounds", "n", "mean probability", "accuracy", "expected calibration error"], rows)


def before_and_after(labels: Sequence[Labelled], own: Bracketer | None) -> str:
    systems = {"shipped": Bracketer(), **({"yours": own} if own else {})}
    outcomes, rows = [], []
    for name, bracketer in systems.items():
        results = bracketer.bracket_many(item.words for item in labels)
        outcomes.append([result.tree in item.readings for item, result in zip(labels, results, strict=True)])
        seen = sum(bool(bracketer.ranker.memory.readings(item.key)) for item in labels)
        rows.append([name, len(labels), seen, proportion(outcomes[-1])])
    table = markdown_table(["model", "compounds", "seen in training", "accuracy (95% interval)"], rows)
    return f"{table}\n\nPaired test: p = {paired_p_value(*outcomes):.3f}" if own else table


def _indeterminacy_table(items: Sequence[Item], results: Sequence[Bracketing]) -> str:
    pairs = [
        (result.indeterminate, len(item.blind) > 1) for item, result in zip(items, results, strict=True) if item.blind
    ]
    precision = proportion([several for said, several in pairs if said])
    recall = proportion([said for said, several in pairs if several])
    header = ["n", "with several trees", "marked indeterminate", "precision", "recall"]
    return markdown_table(header, [[len(pairs), recall.n, precision.n, precision, recall]])


def _guide_table(folder: Path) -> str:
    items = [item for item in read_items(folder, assets.TREEBANK_TRAIN, assets.BLIND_TRAIN) if item.blind]
    rows = []
    for group in ("three nouns", "four or more nouns", "all"):
        members = list(filter(GROUPS[group], items))
        accepted = [item.gold.readings[0] in item.blind for item in members]
        rows.append([group, len(members), proportion([item.undisputed for item in members]), proportion(accepted)])
    return markdown_table(["training compounds", "n", "same first tree", "treebank's tree accepted"], rows)
