"""Gold compounds in a Doc: spans whose label gives the tree."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span

from .labelled import Labelled


def gold_compounds(doc: Doc, spans_key: str) -> Iterator[tuple[Span, Labelled]]:
    for span in doc.spans.get(spans_key, ()):
        yield span, Labelled.parse(span.text, span.label_)
