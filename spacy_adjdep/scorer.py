"""Scores for `spacy train` and `spacy evaluate`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy import registry
from spacy.training import Example

from .gold import gold_phrases

SCORER = "spacy_adjdep.adjdep_scorer.v1"


def score_phrases(examples: Iterable[Example], *, spans_key: str, **_: Any) -> dict[str, float | None]:
    """The share of the gold phrases that were labelled rightly, and the share that were found at all."""
    total = found = right = 0
    for example in examples:
        results = filter(None, (span._.adjdep for span in example.predicted.spans.get(spans_key, ())))
        labels = {result.adj.start_char: result.label for result in results}
        for (start, end), _occurrence, gold in gold_phrases(example.reference, spans_key):
            label = next((labels[offset] for offset in range(start + 1, end) if offset in labels), None)
            total += 1
            found += label is not None
            right += label == gold
    return {"adjdep_acc": right / total if total else None, "adjdep_found": found / total if total else None}


@registry.scorers(SCORER)
def make_scorer() -> Callable[..., dict[str, float | None]]:
    return score_phrases
