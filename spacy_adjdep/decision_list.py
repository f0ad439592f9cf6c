"""Ordered rules, of which the first that applies decides."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

ALPHA = 0.5
DEFAULT = "default"

Facts = Mapping[str, str]
"""What is known of a phrase, by name: {"A": "長い", "N1": "髪", ...}."""
Condition = tuple[str, str]
"""A template such as "A+N1", and the values of the facts that it names, with tabs between them."""
ALWAYS: Condition = DEFAULT, ""


class Rule(NamedTuple):
    condition: Condition
    label: str
    support: int
    """Training phrases that meet the condition and have the label."""
    against: int
    probability: float

    @property
    def template(self) -> str:
        return self.condition[0]

    @property
    def score(self) -> float:
        return log_likelihood(self.support, self.against)

    def __str__(self) -> str:
        return f"{describe(self.condition)} → {self.label}"


def log_likelihood(support: int, against: int) -> float:
    return math.log((support + ALPHA) / (against + ALPHA))


def fact_names(template: str) -> list[str]:
    return [] if template == DEFAULT else template.split("+")


def clauses(condition: Condition) -> list[Condition]:
    """Each fact that the condition names, with its value."""
    return list(zip(fact_names(condition[0]), condition[1].split("\t"), strict=False))


def describe(condition: Condition) -> str:
    return " & ".join(f"{name}={value}" for name, value in clauses(condition)) or DEFAULT


def _getter(names: Sequence[str]) -> Callable[[Facts], str]:
    if not names:
        return lambda _: ""
    get = itemgetter(*names)
    return get if len(names) == 1 else lambda facts: "\t".join(get(facts))


class Templates:
    """Turns the facts of a phrase into the conditions that it meets."""

    def __init__(self, templates: Iterable[str]) -> None:
        self.names = tuple(templates)
        self._getters = [(template, _getter(fact_names(template))) for template in self.names]

    def __reduce__(self) -> tuple[type, tuple[tuple[str, ...]]]:
        return Templates, (self.names,)

    def conditions(self, facts: Facts) -> list[Condition]:
        return [(template, values(facts)) for template, values in self._getters]


class DecisionList:
    """Deciding costs one look-up for each template, however long the list."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        if rules[-1].template != DEFAULT:
            raise ValueError("a decision list must end in the default rule")
        self.rules = rules
        self._ranks = {rule.condition: rank for rank, rule in enumerate(rules)}
        self._templates = Templates({rule.template: None for rule in rules})

    def applicable(self, facts: Facts) -> list[Rule]:
        """The deciding rule, and then the runners-up."""
        ranks = map(self._ranks.get, self._templates.conditions(facts))
        return [self.rules[rank] for rank in sorted(rank for rank in ranks if rank is not None)]

    def decide(self, facts: Facts) -> Rule:
        ranks = map(self._ranks.get, self._templates.conditions(facts))
        return self.rules[min([rank for rank in ranks if rank is not None])]
