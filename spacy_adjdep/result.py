"""`span._.adjdep`: one analysed phrase."""

from dataclasses import dataclass

from spacy.tokens import Span, Token

from spacy_nominals.annotations import part_of, register_extension, result_data, token_with_text

from .drawing import draw
from .phrases import N1, N2, Phrase, Term

COMPONENT = "adjdep"
RULE, OVERRIDE = "rule", "override"


@dataclass(frozen=True)
class AdjectiveDependency:
    n1: Span
    adj: Span
    """With its ending, and with any adjective that く or で joins to it."""
    n2: Span
    head: Token | None
    """The noun that the adjective describes."""
    label: str
    probability: float
    rule: str
    phrase: Phrase
    """The normal forms that the rules saw: `phrase.adj.head` is 高い for 高かった."""
    source: str
    """What decided: "rule", "override" or "transformer"."""

    @property
    def noun(self) -> Span | Token | None:
        """All of the noun described, or only its head where that lies further right."""
        return {N1: self.n1, N2: self.n2}.get(self.label, self.head)

    def __str__(self) -> str:
        phrase = " ".join(self.n1.doc[self.n1.start : self.n2.end].text.split())
        adjective = " ".join(self.adj.text.split())
        head = "?" if self.noun is None else " ".join(self.noun.text.split())
        return f"{phrase}: {adjective} → {head} ({self.label}, {self.probability:.2f})"

    def _repr_html_(self) -> str:
        return draw(self)


def get_result(span: Span) -> AdjectiveDependency | None:
    data = result_data(span, COMPONENT)
    if data is None:
        return None
    n1, adj, n2 = (part_of(span, *data[part]) for part in ("n1", "adj", "n2"))
    # A head beyond the span may have been cut off from it.
    head = token_with_text(span.doc, span.start_char + data["head"][0], data["head"][1]) if data["head"] else None
    phrase = Phrase(*(Term(*term) for term in data["terms"]))
    return AdjectiveDependency(
        n1, adj, n2, head, span.label_, data["probability"], data["rule"], phrase, data["source"]
    )


register_extension(Span, COMPONENT, get_result)
