"""Putting doubtful phrases to the transformer."""

from pathlib import Path

from spacy.tokens import Doc

from spacy_nominals.transformer.opinion import SecondOpinion
from spacy_nominals.transformer.questions import Lesson, Question

from .decision_list import Rule
from .gold import gold_phrases
from .occurrences import Occurrence
from .phrases import N1, N2

SHIPPED_ADAPTERS = Path(__file__).parent / "data" / "adapters.zip"
_OPTIONS = (((2, 0),), ((2, 3),))
"""The adjective describes N1, or N2."""
_OWN_LABEL = "A+N1+N2"
"""The template of the rules that remember a user's labelled phrase."""


def question(n1: str, adj: str, n2: str, link: str = "の") -> Question:
    """`link` is the の with any adverb after it."""
    return Question(tuple("".join(part.split()) for part in (n1, link, adj, n2)), _OPTIONS)


def targets(label: str) -> list[float]:
    """As in the list, a noun further right counts as N2."""
    return [float(label == N1), float(label != N1)]


def shares(rule: Rule) -> list[float]:
    n1 = rule.probability if rule.label == N1 else 1 - rule.probability
    return [n1, 1 - n1]


def in_text(text: str, found: Occurrence, context: int) -> Question:
    n1_end, end = found.n1.whole[1], found.n2.whole[1]
    n1, link, n2 = text[found.lead : n1_end], text[n1_end : found.adj[0]], text[found.adj[1] : end]
    return question(n1, text[slice(*found.adj)], n2, link).within(text, found.lead, end, context)


def gold_lessons(doc: Doc, spans_key: str, context: int) -> list[Lesson]:
    text = doc.text
    return [
        Lesson(in_text(text, found, context), targets(label))
        for _, found, label in gold_phrases(doc, spans_key)
        if found
    ]


def reconsider(opinion: SecondOpinion, text: str, found: Occurrence, rule: Rule) -> tuple[str, float] | None:
    """A label and its probability, if the rule is in doubt."""
    if rule.probability >= opinion.ask_below or rule.template == _OWN_LABEL:
        return None
    ((n1, n2),) = opinion.weigh([in_text(text, found, opinion.context)], [shares(rule)])
    return (N1, n1) if n1 > n2 else (N2, n2)
