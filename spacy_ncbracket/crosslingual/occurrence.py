"""Bracket one occurrence of a compound from its own translations, as the slides do."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy_nominals.errors import UserError

from ..folding import fold
from . import verdicts
from .aligner import Translation, align_by_lexicon
from .languages import MAX_SEGMENT_CHARACTERS, language_code, tokenize
from .layouts import MAX_TABLE_WORDS
from .lexicon import shipped_lexicons, stems_of
from .systems import Ranking


class Occurrence(NamedTuple):
    ranking: Ranking
    evidence: dict[str, Any]


def bracket_occurrence(
    compound: str | Sequence[str], translations: Mapping[str, str], system: str = "sast"
) -> Occurrence:
    """`translations` has, by language, the translated compound or its whole sentence.

    The ranking is empty if the compound is found in none of them. With positions from an aligner of your own,
    call `systems.sast` or `systems.fast` instead.
    """
    words = compound.split() if isinstance(compound, str) else list(compound)
    if not 3 <= len(words) <= MAX_TABLE_WORDS or not all(word.strip() for word in words):
        raise UserError(f"give a compound of 3 to {MAX_TABLE_WORDS} words")
    key = [fold(word) for word in words]
    found = {}
    for label, text in translations.items():
        language = language_code(label) or ""
        if language not in shipped_lexicons():
            raise UserError(f"no lexicon for {label!r}; there is one for {', '.join(shipped_lexicons())}")
        if len(text) > MAX_SEGMENT_CHARACTERS:
            raise UserError(f"a translation may have {MAX_SEGMENT_CHARACTERS:,} characters at most")
        stems = [stems_of(word, shipped_lexicons()[language]) for word in key]
        if layout := align_by_lexicon(key, stems, Translation(tokenize(text), language)):
            found[language, layout] = 1
    return Occurrence(verdicts.rank(found, len(words), system), verdicts.evidence(found, words))
