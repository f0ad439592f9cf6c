"""A Japanese tokenizer for text of any length, faster than spaCy's and safe to share between threads."""

import struct
import sys
import weakref
from collections.abc import Callable
from functools import cache

import numpy as np
from spacy import registry
from spacy.attrs import LEMMA, NORM, POS, TAG  # type: ignore[attr-defined]
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from .words import MAX_KNOWN_WORDS, Word, split_words

TOKENIZER = "spacy_adjdep.Tokenizer.v1"
ATTRIBUTES = [TAG, LEMMA, NORM, POS]

_latest: list[tuple[Callable[[], Doc | None], str]] = [(lambda: None, "")]


class LeanTokenizer(DummyTokenizer):
    """The tokens, tags, lemmas and norms of `spacy.blank("ja")`. POS follows the tag alone; no morphology."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self._rows: dict[Word, bytes] = {}

    def __reduce__(self) -> tuple[type, tuple[Vocab]]:
        return LeanTokenizer, (self.vocab,)

    def __call__(self, text: str) -> Doc:
        words, spaces = split_words(text), None
        if " " in text:
            words, spaces = _attach_spaces(words)
        doc = Doc(self.vocab, words=[word.text for word in words], spaces=spaces or [False] * len(words))
        if words:
            if len(self._rows) > MAX_KNOWN_WORDS:
                self._rows.clear()
            known = self._rows.get
            rows = bytearray().join([known(word) or self._row(word) for word in words])
            doc.from_array(ATTRIBUTES, np.frombuffer(rows, np.uint64).reshape(len(words), -1))  # type: ignore[arg-type]
        _latest[0] = weakref.ref(doc), text
        return doc

    def _row(self, word: Word) -> bytes:
        add = self.vocab.strings.add
        row = struct.pack("4Q", add(word.tag), add(word.lemma), add(word.norm), _pos(word.tag))
        if not self.vocab.in_memory_zone:  # type: ignore[attr-defined]  # A zone frees its strings.
            self._rows[word] = row
        return row


def text_of(doc: Doc) -> str:
    """`doc.text` joins the tokens anew, which takes a fifth as long as making them."""
    made, text = _latest[0]
    return text if made() is doc else doc.text


@registry.tokenizers(TOKENIZER)
def make_tokenizer() -> Callable[[Language], LeanTokenizer]:
    return _create


def _create(nlp: Language) -> LeanTokenizer:
    nlp.max_length = sys.maxsize  # The limit guards a parser's memory, and is not saved with a pipeline.
    return LeanTokenizer(nlp.vocab)


def _attach_spaces(words: list[Word]) -> tuple[list[Word], list[bool]]:
    """As everywhere in spaCy, one space after a word belongs to that word."""
    kept: list[Word] = []
    spaces: list[bool] = []
    for word in words:
        if word.text == " " and kept and not spaces[-1]:
            spaces[-1] = True
        else:
            kept.append(word)
            spaces.append(False)
    return kept, spaces


@cache
def _pos(tag: str) -> int:
    from spacy.lang.ja.tag_map import TAG_MAP

    return TAG_MAP.get(tag, TAG_MAP["補助記号-一般"])[POS]
