"""The stems that translate each English word, and the lexicon that ships for small corpora."""

from collections.abc import Container, Mapping
from functools import cache
from pathlib import Path
from typing import TypeAlias

from spacy_nominals.modelfile import ModelFormat, read_model

Stems: TypeAlias = Mapping[str, int]
"""The strength of each stem, in percent."""
Lexicon: TypeAlias = Mapping[str, Stems]
"""One language's stems for each folded English word."""

STEM_LENGTH = 6
MIN_SHIPPED_STRENGTH = 4
FORMAT = ModelFormat("ncbracket lexicon", 1)
SHIPPED = Path(__file__).parent.parent / "data" / "lexicon.zip"
_SPELLINGS = str.maketrans("kzy", "csi")


@cache
def shipped_lexicons() -> Mapping[str, Lexicon]:
    return read_model(SHIPPED, lambda content: FORMAT.unpack(content, lambda data, _: dict(data)))


def pack_lexicons(lexicons: Mapping[str, Lexicon], words: Container[str]) -> bytes:
    """The file to ship: the stronger stems of these words."""
    return FORMAT.pack(
        {
            language: {
                word: strong
                for word, stems in lexicon.items()
                if word in words and (strong := {s: n for s, n in stems.items() if n >= MIN_SHIPPED_STRENGTH})
            }
            for language, lexicon in lexicons.items()
        }
    )


def stems_of(word: str, *lexicons: Lexicon) -> Stems:
    """Every stem that a lexicon gives for the word, or else for its parts between hyphens."""
    stems: dict[str, int] = {}
    for part in [word] if any(word in lexicon for lexicon in lexicons) else word.split("-"):
        for lexicon in lexicons:
            for stem, strength in lexicon.get(part, {}).items():
                stems[stem] = max(strength, stems.get(stem, 0))
    return stems


def cognate_key(word: str) -> str:
    """Equal for words that begin alike, such as "control" and "Kontrolle"."""
    return word.replace("ph", "f").replace("th", "t").translate(_SPELLINGS)[:4]
