"""The scores of `spacy evaluate` and `spacy train`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from .gold import gold_compounds
from .result import COMPONENT
from .trees import parse_readings

SCORER = "spacy_ncbracket.scorer.v1"


def score_compounds(examples: Iterable[Example], *, spans_key: str = COMPONENT, **_: Any) -> dict[str, Any]:
    """`ncbracket_acc` is over all gold compounds, so one that was not found is wrong. The rest score the spans."""
    spans, right = PRFScore(), 0
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        gold = {(span.start_char, span.end_char): item for span, item in gold_compounds(example.reference, spans_key)}
        found = {(span.start_char, span.end_char): span for span in example.predicted.spans.get(spans_key, ())}
        spans.score_set(set(found), set(gold))
        right += sum(parse_readings(found[at].label_)[1][0] in gold[at].readings for at in found.keys() & gold.keys())
    total = spans.tp + spans.fn
    scores = {"acc": right / max(1, total), "p": spans.precision, "r": spans.recall, "f": spans.fscore}
    return {f"{COMPONENT}_{name}": score if total else None for name, score in scores.items()}


@registry.scorers(SCORER)
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_compounds
