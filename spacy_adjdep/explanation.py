"""Why a phrase got its label, as plain text."""

from .decision_list import Rule
from .model import Model
from .overrides import Overrides
from .phrases import OTHER, Phrase

RUNNERS_UP = 4


def explain_phrase(phrase: Phrase, label: str, model: Model, overrides: Overrides) -> str:
    rules = [_with_counts(rule) for rule in model.rules.applicable(model.facts(phrase))]
    if own := overrides.find(phrase):
        rules.insert(0, f"your rule: {own[1]}")
    lines = [f"decided by  {rules[0]}", *(f"runner-up   {rule}" for rule in rules[1 : 1 + RUNNERS_UP])]
    if label == OTHER and not own:
        lines.append("N2 only leads up to the next noun, so the adjective passes over it")
    return "\n".join(lines)


def _with_counts(rule: Rule) -> str:
    return f"{rule}  ({rule.support} for, {rule.against} against; probability {rule.probability:.2f})"
