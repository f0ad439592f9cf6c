"""The labelled phrases that a model learns from, and keeps."""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from ..phrases import N1, N2, Phrase, Term


class Origin(StrEnum):
    TREEBANK = "treebank"
    NATURAL = "natural"
    """Model-labelled, in about the proportions of real text."""
    BALANCED = "balanced"
    """Model-written to show both readings of a word."""
    USER = "user"
    RAW = "raw"
    """Labelled by bootstrapping."""


class Example(NamedTuple):
    phrase: Phrase
    label: str
    origin: Origin

    @property
    def side(self) -> str:
        """Rules choose between N1 and the nouns to the right."""
        return N1 if self.label == N1 else N2


def pack_examples(examples: Iterable[Example]) -> bytes:
    return json.dumps(list(examples), ensure_ascii=False, separators=(",", ":")).encode()


def unpack_examples(packed: bytes) -> list[Example]:
    return [
        Example(Phrase(*(Term(*term) for term in terms)), label, Origin(origin))
        for terms, label, origin in json.loads(packed)
    ]
