"""Sudachi's shortest units for a text of any length, from any thread."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from spacy_nominals.errors import UserError

from .kinds import kind_of

# Sudachi refuses 49,150 bytes, and a character takes four at most.
PIECE_LENGTH = 12_000
MAX_KNOWN_WORDS = 200_000
FIELDS = {"pos", "normalized_form", "dictionary_form", "split_a"}
BREAKS = ("。", "\n", "、", " ")


class Word(NamedTuple):
    text: str
    tag: str
    lemma: str
    norm: str
    kind: str
    """One character from `kinds`, for the matcher."""


class _PerThread(threading.local):
    """A Sudachi tokenizer cannot be shared between threads."""

    def __init__(self) -> None:
        self.tokenizer: Any = None
        self.last: tuple[str, list[Word]] = "", []


_thread = _PerThread()
_known: dict[tuple[str, int], Word] = {}


def split_words(text: str) -> list[Word]:
    """Words whose texts add up to `text`.

    The last answer is kept, because the component asks for the text that the tokenizer has just split.
    """
    if _thread.last[0] != text:
        _thread.last = text, [word for piece in _pieces(text, PIECE_LENGTH) for word in _split_piece(piece)]
    return _thread.last[1]


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def _pieces(text: str, limit: int) -> Iterator[str]:
    start = 0
    while len(text) - start > limit:
        cuts = (text.rfind(mark, start + limit // 2, start + limit) + 1 for mark in BREAKS)
        end = next(filter(None, cuts), start + limit)
        yield text[start:end]
        start = end
    yield text[start:]


def _split_piece(piece: str) -> list[Word]:
    from sudachipy.errors import SudachiError

    if _thread.tokenizer is None:
        _thread.tokenizer = _dictionary().create(mode="A", fields=FIELDS)
    try:
        morphemes = _thread.tokenizer.tokenize(piece)
    except UnicodeEncodeError as error:
        raise UserError("the text holds a lone surrogate, which is not a character") from error
    except SudachiError:  # Normalising can swell a piece past a second limit: ㍿ becomes 株式会社.
        if len(piece) < 2:
            raise
        return [word for half in _pieces(piece, len(piece) // 2) for word in _split_piece(half)]
    if len(_known) > MAX_KNOWN_WORDS:
        _known.clear()
    return [
        _known.get((text, morpheme.word_id())) or _learn(morpheme)
        for morpheme in morphemes
        if (text := morpheme.surface())
    ]


def _learn(morpheme: Any) -> Word:
    text, part_of_speech = morpheme.surface(), morpheme.part_of_speech()
    lemma, norm = (text, text) if text.isspace() else (morpheme.dictionary_form(), morpheme.normalized_form())
    tag = "-".join(level for level in part_of_speech[:4] if level != "*")
    word = Word(text, tag, lemma or text, norm or text, kind_of(text, norm, tag, form=part_of_speech[5]))
    _known[text, morpheme.word_id()] = word
    return word
