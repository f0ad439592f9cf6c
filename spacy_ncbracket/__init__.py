"""Bracket English noun compounds: [[human rights] violations]."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language

from .bracketer import Bracketer, Phrase
from .component import CompoundBracketer
from .result import COMPONENT, Bracketing
from .tagger import tagging_pipeline

__all__ = ["Bracketing", "CompoundBracketer", "bracket", "bracket_many", "load"]

_SHIPPED = Bracketer()


def load(**config: Any) -> Language:
    """A pipeline of the shipped tagger and the component, whose options are `config`."""
    nlp = tagging_pipeline()
    nlp.add_pipe(COMPONENT, config=config)
    return nlp


def bracket(phrase: Phrase) -> Bracketing:
    """Bracket a string, which is split at white space, or a list of words, with the shipped model."""
    return _SHIPPED.bracket(phrase)


def bracket_many(phrases: Iterable[Phrase]) -> Iterator[Bracketing]:
    """As `bracket` on each phrase, and faster."""
    return _SHIPPED.bracket_many(phrases)
