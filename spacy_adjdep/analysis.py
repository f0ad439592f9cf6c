"""From a text to its phrases, each with the noun that its adjective describes."""

from typing import NamedTuple

from spacy_nominals.transformer.opinion import TRANSFORMER, SecondOpinion

from .model import Model
from .occurrences import Noun, Occurrence, find_occurrences
from .overrides import Overrides
from .phrases import N1, N2, OTHER
from .result import OVERRIDE, RULE
from .second_opinion import reconsider


class Analysis(NamedTuple):
    occurrence: Occurrence
    label: str
    probability: float
    rule: str
    source: str
    head: Noun | None
    modified: Noun
    """The noun that the whole phrase is about, which later adjectives describe."""


def analyse(text: str, model: Model, overrides: Overrides, opinion: SecondOpinion | None = None) -> list[Analysis]:
    analyses: list[Analysis] = []
    for occurrence in reversed(find_occurrences(text)):
        modified = _modified(occurrence, analyses[-1] if analyses else None)
        if own := overrides.find(occurrence.phrase):
            label, probability, reason, source = own[0], 1.0, f"your rule: {own[1]}", OVERRIDE
        else:
            rule = model.decide(occurrence.phrase)
            label, probability, reason, source = rule.label, rule.probability, str(rule), RULE
            if opinion and (answer := reconsider(opinion, text, occurrence, rule)):
                (label, probability), source = answer, TRANSFORMER
                reason = f"the transformer, in place of {rule}"
            if label == N2 and modified != occurrence.n2:
                label = OTHER
        further_right = modified if modified != occurrence.n2 else occurrence.beyond
        head = {N1: occurrence.n1, N2: occurrence.n2, OTHER: further_right}[label]
        analyses.append(Analysis(occurrence, label, probability, reason, source, head, modified))
    return analyses[::-1]


def _modified(occurrence: Occurrence, following: Analysis | None) -> Noun:
    # In 村の小さな背の低い男, 背 is the subject of the next adjective, so 小さな passes over it.
    if following and following.label == N1 and following.occurrence.n1.head == occurrence.n2.head:
        return following.modified
    return occurrence.beyond if occurrence.beyond and occurrence.leans_on_beyond else occurrence.n2
