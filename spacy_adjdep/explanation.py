"""Why a phrase got its label, as plain text."""

from .decision_list import Facts, Rule, describe
from .grading import FITS, POINTS_PER_GRADE, Grader
from .model import Model
from .overrides import Overrides
from .phrases import OTHER, Phrase

RUNNERS_UP = 4
REASONS = 3


def explain_phrase(phrase: Phrase, label: str, model: Model, overrides: Overrides) -> str:
    facts = model.facts(phrase)
    rules = [_with_counts(rule) for rule in model.rules.applicable(facts)]
    if own := overrides.find(phrase):
        rules.insert(0, f"your rule: {own[1]}")
    lines = [f"decided by  {rules[0]}", *(f"runner-up   {rule}" for rule in rules[1 : 1 + RUNNERS_UP])]
    if model.grader:
        lines += [_reasons(model.grader, facts, side) for side in range(len(FITS))]
    if label == OTHER and not own:
        lines.append("N2 only leads up to the next noun, so the adjective passes over it")
    return "\n".join(lines)


def _with_counts(rule: Rule) -> str:
    return f"{rule}  ({rule.support} for, {rule.against} against; probability {rule.probability:.2f})"


def _reasons(grader: Grader, facts: Facts, side: int) -> str:
    sign = -1 if side else 1
    weightiest = sorted(grader.evidence(facts, side), key=lambda item: -abs(item[1]))[:REASONS]
    reasons = (f"{describe(condition)} ({sign * points / POINTS_PER_GRADE:+.1f})" for condition, points in weightiest)
    return f"{f'{FITS[side]}={facts[FITS[side]]}':<12}most from {', '.join(reasons)}"
