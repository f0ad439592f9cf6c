"""The slides' result tables, and a plot of accuracy against the number of languages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import log
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spacy_nominals.reports import markdown_table, plot
from spacy_nominals.stats import mean_score, paired_p_value, proportion

from ..labelled import Labelled
from ..trees import Tree, all_trees
from .contenders import RANKER, WHOLE, WITH_PAIRS, System
from .layouts import positions
from .metrics import precision_at, r_precision, recall_at
from .systems import Ranking, top_trees, valid_trees
from .table import Table
from .trie import Key

RIGHT: Tree = (0, (1, 2))
LANGUAGE_BANDS = {"0": (0, 0), "1-2": (1, 2), "3-4": (3, 4), "5-8": (5, 8), "9+": (9, 999)}
PLOTTED = ("FREQ", "LIDST", "FAST", "SAST", WHOLE, WITH_PAIRS, RANKER)
Metric = Callable[[Ranking, Sequence[Tree], int], float]


class Item(NamedTuple):
    label: Labelled
    languages: int
    """How many languages have a layout with every word."""
    rankings: dict[str, Ranking]

    def score(self, system: str, metric: Metric = r_precision) -> float:
        return metric(self.rankings[system], self.label.readings, len(self.label.key))


def judge(table: Table, labels: Sequence[Labelled], systems: Mapping[str, System]) -> list[Item]:
    """Further systems need only be added to the mapping."""
    return [
        Item(
            label,
            len({language for language, found in _positions(table, label.key) if all(found)}),
            {name: system(label) for name, system in systems.items()},
        )
        for label in labels
    ]


def report(table: Table, test: Sequence[Item], human: Sequence[Item] = ()) -> Iterator[str]:
    """Markdown, a paragraph at a time."""
    three, four = ([item for item in test if len(item.label.key) == length] for length in (3, 4))
    single = [item for item in test if len(item.label.readings) == 1]
    yield "### Mean R-precision"
    several = len(test) - len(single)
    yield f"{several} of the {len(test)} compounds ({several / len(test):.1%}) have several trees."
    found = [item for item in test if item.languages >= 3]
    yield _mrp_table({"all": test, "three words": three, "four words": four, "one tree": single})
    yield "### Compounds found whole in three or more languages"
    yield _mrp_table({"all": found, "four words": [item for item in found if len(item.label.key) == 4]})
    for title, items in ("Three words", three), ("Four words", four):
        if items:
            yield f"### {title}: precision and recall at k"
            yield _at_k_table(items)
    yield "### RIGHT verdicts on three words"
    yield _right_table(three, list(test[0].rankings))
    if covered := [item for item in human if item.languages]:
        yield "### Human-labelled compounds that the table covers"
        yield _mrp_table({"all": covered, "three or more languages": [item for item in covered if item.languages >= 3]})
    yield "### The table"
    decided = sum(rules_out_a_tree(table, key) for key in table.compounds())
    rows = [*table.sizes.items(), ("compounds whose translations rule out a tree", decided)]
    yield markdown_table(["", "count"], [(name, f"{count:,}") for name, count in rows])


def rules_out_a_tree(table: Table, key: Key) -> bool:
    """Whether some translation has every word, and allows some trees but not all."""
    return any(0 < len(valid_trees(found)) < len(all_trees(len(key))) for _, found in _positions(table, key))


def plot_by_languages(path: Path, items: Sequence[Item]) -> None:
    bands = {name: [i for i in items if low <= i.languages <= high] for name, (low, high) in LANGUAGE_BANDS.items()}
    bands = {f"{name}\n(n = {len(band)})": band for name, band in bands.items() if band}
    with plot(path) as axes:
        for system in filter(items[0].rankings.__contains__, PLOTTED):
            scores = [100 * fmean(item.score(system) for item in band) for band in bands.values()]
            axes.plot(list(bands), scores, marker="o", label=system)
        axes.set(xlabel="languages in which every word was found", ylabel="mean R-precision (%)")
        axes.legend(frameon=False, ncols=2, fontsize="small")


def _positions(table: Table, key: Key) -> Iterator[tuple[str, tuple[tuple[int, ...], ...]]]:
    return ((language, positions(layout, len(key))) for language, layout in table.translations(key))


def _mrp_table(groups: Mapping[str, Sequence[Item]]) -> str:
    """The last two columns are about the first group."""
    first = next(iter(groups.values()))
    if not first:
        return "There are none."
    ours, errors = [item.score(WITH_PAIRS) for item in first], sum(1 - item.score("FREQ") for item in first)
    rows = []
    for system in first[0].rankings:
        scores = [item.score(system) for item in first]
        estimates = [mean_score([item.score(system) for item in group]) for group in groups.values()]
        share = f"{(len(scores) - sum(scores)) / errors:.0%}" if errors else "-"
        rows.append([system, *estimates, share, "" if system == WITH_PAIRS else f"{paired_p_value(ours, scores):.4f}"])
    titles = [f"{name} ({len(group)})" for name, group in groups.items()]
    return markdown_table(["system", *titles, "errors, of FREQ's", "p"], rows)


def _at_k_table(items: Sequence[Item]) -> str:
    # Three words have two trees, so the top two are the same for every system.
    ks = (1,) if len(items[0].label.key) == 3 else (1, 2)
    metrics = {f"{name}@{k}": partial(at, k=k) for k in ks for name, at in [("MP", precision_at), ("MR", recall_at)]}
    rows = [
        [
            system,
            *(f"{100 * fmean(item.score(system, metric) for item in items):.1f}" for metric in metrics.values()),
        ]
        for system in items[0].rankings
    ]
    return markdown_table(["system", *metrics], rows)


def _says_right(ranking: Ranking, margin: float) -> bool:
    return top_trees(ranking) == [RIGHT] and (len(ranking) == 1 or ranking[0][1] - ranking[1][1] > margin)


def _right_table(items: Sequence[Item], systems: Sequence[str]) -> str:
    rows = []
    rules = [(system, system, 0.0) for system in systems]
    rules += [(f"{system}, at odds over 2:1", system, log(2)) for system in (WHOLE, WITH_PAIRS)]
    for title, system, margin in rules:
        verdicts = [(_says_right(item.rankings[system], margin), item.label.readings) for item in items]
        precision = proportion([RIGHT in trees for said, trees in verdicts if said])
        recall = proportion([said for said, trees in verdicts if trees == (RIGHT,)])
        if precision.n:
            rows.append([title, precision.n, precision, recall])
    right = sum(item.label.readings == (RIGHT,) for item in items)
    return markdown_table(["system", "verdicts", "acceptable", f"found, of {right} right-branching"], rows)
