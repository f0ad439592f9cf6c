"""Inducing decision lists as Hashimoto et al. 2001 do."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..decision_list import ALPHA, ALWAYS, Condition, DecisionList, Facts, Rule, Templates, clauses
from ..phrases import N1, N2

# In the order of dl-T, which also breaks ties in dl-L.
PAPER_TEMPLATES = ("N1+N2", "A+N2", "A+N1", "N1", "A", "N2")
MAX_ITERATIONS = 20

Case = tuple[Facts, str]
"""A phrase's facts and its label, N1 or N2."""


class Bootstrapped(NamedTuple):
    rules: DecisionList
    iterations: int
    outcome: str


def count_rules(cases: Iterable[Case], templates: Sequence[str]) -> list[Rule]:
    """A rule for the commoner label of each condition (N2 if they tie), and last the default rule."""
    conditions = Templates(templates).conditions
    counts: dict[str, Counter[Condition]] = {N1: Counter(), N2: Counter()}
    for facts, label in cases:
        counts[label].update([ALWAYS, *conditions(facts)])
    rules = [
        _rule(condition, counts[N1][condition], counts[N2][condition])
        for condition in sorted({*counts[N1], *counts[N2]} - {ALWAYS})
    ]
    return [*rules, make_rule(ALWAYS, N2, counts[N2][ALWAYS], counts[N1][ALWAYS])]


def make_rule(condition: Condition, label: str, support: int, against: int) -> Rule:
    return Rule(condition, label, support, against, round((support + ALPHA) / (support + against + 2 * ALPHA), 4))


def by_likelihood(cases: Iterable[Case]) -> DecisionList:
    """dl-L. Rules of equal score go by their type, as in dl-T, and then by their words."""
    rules, default = _above_default(cases)
    rules.sort(key=lambda rule: (-rule.score, PAPER_TEMPLATES.index(rule.template)))
    return DecisionList([*without_redundant(rules), default])


def by_type(cases: Iterable[Case]) -> DecisionList:
    """dl-T."""
    rules, default = _above_default(cases)
    rules.sort(key=lambda rule: (PAPER_TEMPLATES.index(rule.template), -rule.score))
    return DecisionList([*rules, default])


def without_redundant(rules: Iterable[Rule]) -> list[Rule]:
    """Drop each rule that an earlier rule on just one of its words always pre-empts."""
    kept: dict[Condition, Rule] = {}
    for rule in rules:
        if not any(test in kept for test in clauses(rule.condition)):
            kept[rule.condition] = rule
    return list(kept.values())


def bootstrap(
    induce: Callable[[Iterable[Case]], DecisionList],
    labelled: Sequence[Case],
    unlabelled: Sequence[Facts],
    max_iterations: int = MAX_ITERATIONS,
) -> Bootstrapped:
    """Label the unlabelled phrases and induce again from both sets, until the labels stop changing."""
    rules = induce(labelled)
    history: list[list[str]] = []
    for iteration in range(max_iterations):
        labels = [rules.decide(facts).label for facts in unlabelled]
        if labels in history:
            return Bootstrapped(rules, iteration, "converged" if labels == history[-1] else "oscillated")
        history.append(labels)
        rules = induce([*labelled, *zip(unlabelled, labels, strict=True)])
    return Bootstrapped(rules, max_iterations, "reached the limit")


def _rule(condition: Condition, n1_count: int, n2_count: int) -> Rule:
    if n1_count > n2_count:
        return make_rule(condition, N1, n1_count, n2_count)
    return make_rule(condition, N2, n2_count, n1_count)


def _above_default(cases: Iterable[Case]) -> tuple[list[Rule], Rule]:
    *rules, default = count_rules(cases, PAPER_TEMPLATES)
    return [rule for rule in rules if rule.score >= default.score], default
