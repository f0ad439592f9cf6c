"""Where results live on a Doc: plain values behind getters.

A token's head is a character offset in `doc.user_data`, which follows retokenising. A span carries its whole
result as JSON in `span.id_`, which a DocBin keeps even without user data. Both record the text that they
speak of, so a getter gives None, not a wrong token, once that text is no longer there.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from weakref import WeakKeyDictionary

import srsly
from spacy.tokens import Doc, Span, Token

from .errors import UserError

ANNOTATION_VERSION = 1
OFFSET_EXTENSION = "sem_head_offset"
_RECORD_START = '{"nominals":'

Arc = tuple[Token, Token]
"""A modifier and its semantic head."""
Pointer = tuple[int, str]
"""The head's character offset from its modifier, and the head's text."""

# A span group holds its Doc only weakly. Keeping the latest Doc lets `nlp(text).spans[key][0]` work.
_latest = threading.local()
_span_pointers: WeakKeyDictionary[Doc, tuple[object, dict[int, Pointer]]] = WeakKeyDictionary()


def result_span(span: Span, *, component: str, label: str, arcs: Iterable[Arc], data: Any) -> Span:
    """A copy of `span` that carries its arcs and any JSON `data`. Offsets in `data` count from the span's start."""
    record = {
        "nominals": ANNOTATION_VERSION,
        "component": component,
        "text": span.text,
        "arcs": [[token.idx - span.start_char, *_pointer(token, head)] for token, head in arcs],
        "data": data,
    }
    return Span(span.doc, span.start, span.end, label=label, span_id=srsly.json_dumps(record))


def result_data(span: Span, component: str) -> Any:
    """The `data` that `result_span` stored, or None if there is none or the span now covers other text."""
    record = _record(span)
    return record["data"] if record and record["component"] == component else None


def publish(doc: Doc, key: str, spans: list[Span]) -> None:
    """Make spans from `result_span` the group `key` and set their heads, in place of an earlier run's."""
    if key in doc.spans:
        for offset, _ in _pointers(doc.spans[key]):
            doc.user_data.pop(_offset_key(offset), None)
        _span_pointers.pop(doc, None)
    doc.spans[key] = spans
    _latest.doc = doc
    for offset, pointer in _pointers(spans):
        doc.user_data[_offset_key(offset)] = pointer


def part_of(span: Span, start: int, end: int) -> Span:
    """The tokens that cover these characters, counted from the span's start."""
    part = span.doc.char_span(span.start_char + start, span.start_char + end, alignment_mode="expand")
    assert part is not None
    return part


def get_sem_head(token: Token) -> Token | None:
    doc, key = token.doc, _offset_key(token.idx)
    pointer = doc.user_data[key] if key in doc.user_data else _pointers_in_spans(doc).get(token.idx)
    if pointer is None:
        return None
    offset, text = pointer
    head = token_with_text(doc, token.idx + offset, text)
    return None if head is None or head.i == token.i else head


def token_with_text(doc: Doc, start: int, text: str) -> Token | None:
    """The token in which `text` ends, if the Doc still has that text at the character `start`."""
    covering = doc.char_span(start, start + len(text), alignment_mode="expand") if start >= 0 else None
    return covering[-1] if covering and covering.text.startswith(text, start - covering.start_char) else None


def set_sem_head(token: Token, head: Token | None) -> None:
    if head is not None and (not isinstance(head, Token) or head.doc is not token.doc or head.i == token.i):
        raise UserError("sem_head takes another token of the same Doc, or None")
    token.doc.user_data[_offset_key(token.idx)] = None if head is None else _pointer(token, head)


def register_extension(owner: type[Token] | type[Span], name: str, getter: Callable, **options: Any) -> None:
    """Register a getter. spaCy raises if another package holds the name; a reloaded module may take it again."""
    known = owner.get_extension(name)
    ours = known is not None and getattr(known[2], "__module__", None) == getter.__module__
    owner.set_extension(name, getter=getter, force=ours, **options)


def _pointer(token: Token, head: Token) -> Pointer:
    return head.idx - token.idx, head.text


def _offset_key(offset: int) -> Any:
    # spaCy's own key for a token extension, which Doc.from_docs and Span.as_doc know how to shift.
    return "._.", OFFSET_EXTENSION, offset, None


def _record(span: Span) -> dict[str, Any] | None:
    strings: Any = span.vocab.strings  # Its stub lacks __contains__.
    if span.id not in strings or not span.id_.startswith(_RECORD_START):
        return None
    record: Any = srsly.json_loads(span.id_)
    if record["nominals"] > ANNOTATION_VERSION:
        raise UserError("this Doc was annotated by a newer release; upgrade spacy-nominals")
    return record if span.end <= len(span.doc) and record["text"] == span.text else None


def _pointers(spans: Any) -> Iterator[tuple[int, Pointer]]:
    for index in range(len(spans)):
        try:
            span = spans[index]
        except IndexError:  # Merging tokens can leave a group's span past the end of the Doc.
            continue
        if record := _record(span):
            for offset, distance, text in record["arcs"]:
                yield span.start_char + offset, (distance, text)


def _pointers_in_spans(doc: Doc) -> dict[int, Pointer]:
    """The heads that the span groups record, for a Doc that was saved without user data."""
    state = len(doc), [(key, len(group)) for key, group in doc.spans.items()]
    cached = _span_pointers.get(doc)
    if cached is None or cached[0] != state:
        pointers = {offset: pointer for group in doc.spans.values() for offset, pointer in _pointers(group)}
        cached = _span_pointers[doc] = state, pointers
    return cached[1]


register_extension(Token, "sem_head", get_sem_head, setter=set_sem_head)
if not Token.has_extension(OFFSET_EXTENSION):
    Token.set_extension(OFFSET_EXTENSION, default=None)
