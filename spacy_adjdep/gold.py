"""The labels that a gold Doc gives its phrases: from its span group, or else from its parse."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from spacy_nominals.errors import UserError

from .occurrences import Occurrence, Offsets, find_occurrences, occurrence_within
from .phrases import N1, N2, OTHER, parse_label


def gold_phrases(doc: Doc, spans_key: str) -> Iterator[tuple[Offsets, Occurrence | None, str]]:
    """Each gold phrase's characters, our match there if there is one, and the label."""
    occurrences = find_occurrences(doc.text)
    if spans_key in doc.spans:
        for span in doc.spans[spans_key]:
            try:
                label = parse_label(span.label_)
            except ValueError as error:
                raise UserError(f"gold span {span.text!r}: {error}") from error
            offsets = span.start_char, span.end_char
            yield offsets, occurrence_within(occurrences, *offsets), label
    elif doc.has_annotation("DEP"):
        for found in occurrences:
            n1, adj, n2 = (tokens_at(doc, part) for part in (found.n1.whole, found.adj, found.n2.whole))
            if label_in_parse := parsed_label(n1, adj, n2):
                yield (found.n1.whole[0], found.n2.whole[1]), found, label_in_parse


def tokens_at(doc: Doc, offsets: Offsets) -> Span:
    span = doc.char_span(*offsets, alignment_mode="expand")
    assert span is not None
    return span


def outer_token(part: Span) -> Token:
    """The last token whose head lies outside these tokens, or else the sentence's root."""
    return next((token for token in reversed(part) if not part.start <= token.head.i < part.end), part.root)


def parsed_label(n1: Span, adj: Span, n2: Span) -> str | None:
    """A parse shows the N1 reading by making the adjective the head of N1."""
    if adj.start <= outer_token(n1).head.i < adj.end:
        return N1
    head = adj.root.head.i
    return None if head < adj.end else N2 if head < n2.end else OTHER
