"""A Japanese tokenizer for text of any length, faster than spaCy's and safe to share between threads."""

import sys
from collections.abc import Callable
from functools import cache

import numpy as np
from spacy import registry
from spacy.attrs import LEMMA, NORM, POS, TAG  # type: ignore[attr-defined]
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from .words import Word, split_words

TOKENIZER = "spacy_adjdep.Tokenizer.v1"


class LeanTokenizer(DummyTokenizer):
    """The tokens, tags, lemmas and norms of `spacy.blank("ja")`. POS follows the tag alone; no morphology."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words, spaces = split_words(text), None
        if " " in text:
            words, spaces = _attach_spaces(words)
        doc = Doc(self.vocab, words=[word.text for word in words], spaces=spaces or [False] * len(words))
        if words:
            add = self.vocab.strings.add
            rows = [(add(word.tag), add(word.lemma), add(word.norm), _pos(word.tag)) for word in words]
            doc.from_array([TAG, LEMMA, NORM, POS], np.array(rows, dtype=np.uint64))
        return doc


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
