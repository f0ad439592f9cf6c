"""The arcs that make a host's parse follow a compound's best tree."""

from collections.abc import Sequence

from spacy.tokens import Span, Token

from spacy_nominals.arcs import NewArcs

from .result import Bracketing
from .trees import heads

# The labels, in spaCy's English scheme and in Universal Dependencies, that a moved modifier keeps.
_MODIFIER_LABELS = frozenset(["compound", "amod", "nmod", "nummod", "nn"])
# A name's inner arcs point left in Universal Dependencies, by a convention that is not ours to change.
_HEADLESS_LABELS = frozenset(["flat", "fixed", "goeswith"])


def parsed_heads(words: Sequence[Span]) -> dict[int, int | None]:
    """The word that the parse attaches each word but the last to; None if that lies outside."""
    word_of = {token.i: number for number, word in enumerate(words) for token in word}
    return {number: word_of.get(word.root.head.i) for number, word in enumerate(words[:-1])}


def compound_arcs(result: Bracketing) -> NewArcs:
    """Nothing where the host does not take the words for one phrase that hangs on its last word."""
    assert result.word_spans
    roots = [word.root for word in result.word_spans]
    old = parsed_heads(result.word_spans)
    if any(head in (None, word) for word, head in old.items()) or any(
        root.dep_.split(":")[0] in _HEADLESS_LABELS for root in roots
    ):
        return {}
    return {
        roots[word].i: (roots[head].i, _label(roots[word]))
        for word, head in heads(result.tree).items()
        if old[word] != head
    }


def _label(modifier: Token) -> str:
    if modifier.dep_.split(":")[0] in _MODIFIER_LABELS:
        return modifier.dep_
    return "amod" if modifier.pos_ == "ADJ" else "compound"
