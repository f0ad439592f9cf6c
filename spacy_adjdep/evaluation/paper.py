"""The experiment of Hashimoto et al. 2001 on our data: its Table 2 and Figures 1 to 3."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from spacy_nominals.reports import markdown_table, plot

from ..counts import NOUN_NOUN, PairCounts
from ..decision_list import ALWAYS, Rule
from ..knowledge import Knowledge
from ..model import Method, Model
from ..phrases import N1, N2, Phrase
from ..training.examples import Example, Origin
from ..training.induction import make_rule
from ..training.labels import Labelled
from ..training.train import train
from .measures import Answer, accuracy, answers, applicability, precision

FIGURE_ORDER = ("A", "N1", "N2", "A+N1", "A+N2", "N1+N2")
Tests = Mapping[str, Sequence[Labelled]]


def by_noun_counts(phrase: Phrase, counts: PairCounts) -> Rule:
    """Hashimoto et al. 2000: N2 if "N1 の N2" is commoner than "N2 の N1", N1 if it is rarer."""
    forward = counts.get(NOUN_NOUN, phrase.n1.head, phrase.n2.head)
    backward = counts.get(NOUN_NOUN, phrase.n2.head, phrase.n1.head)
    condition = "N1+N2", f"{phrase.n1.head}\t{phrase.n2.head}"
    if backward > forward:
        return make_rule(condition, N1, backward, forward)
    return make_rule(condition if forward > backward else ALWAYS, N2, forward, backward)


def paper_table(examples: Sequence[Example], raw: Sequence[Phrase], counts: PairCounts, tests: Tests) -> str:
    header = ["system", "labels"]
    header += [f"{name}: {measure}" for name in tests for measure in ("precision", "applicability")]
    always = make_rule(("A", "any"), N2, 0, 0)
    rows = [
        ["always N2", "none", *_cells(lambda _: always, tests)],
        ["noun-noun counts", "none", *_cells(lambda phrase: by_noun_counts(phrase, counts), tests)],
    ]
    human = [example for example in examples if example.origin == Origin.TREEBANK]
    for labels in (human, examples):
        for method in (Method.DL_L, Method.DL_T):
            for unlabelled in ((), raw):
                notes: list[str] = []
                model = train(labels, Knowledge.empty(), method, unlabelled, notes.append)
                rows.append([", ".join([method, *notes]), f"{len(labels):,}", *_cells(model.decide, tests)])
    return markdown_table(header, rows)


def draw_figures(examples: Sequence[Example], items: Sequence[Labelled], folder: Path) -> None:
    models = [train(examples, Knowledge.empty(), method) for method in (Method.DL_L, Method.DL_T)]
    statistics = [_by_type(model, answers(model.decide, items)) for model in models]
    titles = {
        "rules": "rules induced",
        "activations": "activations on the test set",
        "precision": "precision (%)",
    }
    places = np.arange(len(FIGURE_ORDER))
    for index, (name, title) in enumerate(titles.items()):
        with plot(folder / f"adjdep-{name}.png") as axes:
            for shift, model, values in zip((-0.2, 0.2), models, statistics, strict=True):
                bars = axes.bar(places + shift, values[index], width=0.4, label=model.method)
                axes.bar_label(bars, fmt="%.0f", fontsize=8)
            axes.set_xticks(places, FIGURE_ORDER)
            axes.set(xlabel="rule type", ylabel=title)
            axes.figure.legend(loc="outside upper center", ncols=2, frameon=False)


def _by_type(model: Model, given: Sequence[Answer]) -> tuple[list[float], ...]:
    induced = Counter(rule.template for rule in model.rules.rules)
    decided = [[answer for answer in given if answer.rule and answer.rule.template == name] for name in FIGURE_ORDER]
    return (
        [induced[name] for name in FIGURE_ORDER],
        [len(group) for group in decided],
        [100 * accuracy(group).value if group else np.nan for group in decided],
    )


def _cells(decide: Callable[[Phrase], Rule], tests: Tests) -> Iterator[str]:
    for items in tests.values():
        given = answers(decide, items)
        yield str(precision(given))
        yield f"{100 * applicability(given).value:.1f}"
