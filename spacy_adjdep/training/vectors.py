"""Reduces a pipeline's word vectors to the small table that training uses."""

from collections.abc import Sequence

import numpy as np
from spacy.vocab import Vocab

from ..knowledge import UNKNOWN, VECTOR_SCALE, Lexicon, Vectors
from ..words import split_words

DIMENSIONS = 64
MAX_WORD_LENGTH = 10
MAX_RANK = 150_000
KEPT_TAGS = ("名詞-普通名詞", "接尾辞", "形容詞", "形状詞", "連体詞", "代名詞", "副詞")


def reduce_vectors(vocab: Vocab, nouns: Lexicon, adjectives: Lexicon) -> Vectors:
    full = np.asarray(vocab.vectors.data, dtype=float)
    full /= np.linalg.norm(full, axis=1, keepdims=True).clip(1e-9)
    centred = full - full.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, : -DIMENSIONS - 1 : -1]
    table = np.vstack([np.zeros(DIMENSIONS), centred @ axes * VECTOR_SCALE]).round().astype(np.int8)
    # spaCy lists the keys from the most frequent word down.
    keys = ((key, row) for key, row in vocab.vectors.key2row.items() if key in vocab.strings)
    rows = {
        word: row + 1
        for rank, (key, row) in enumerate(keys)
        if (word := vocab.strings[key]) in nouns or word in adjectives or (rank < MAX_RANK and _can_be_term(word))
    }
    return Vectors(rows, table, _guess(full, rows, nouns), _guess(full, rows, adjectives))


def _can_be_term(word: str) -> bool:
    if len(word) > MAX_WORD_LENGTH or word.isascii() or not word.isalpha():
        return False
    parts = split_words(word)
    return len(parts) <= 2 and all(part.tag.startswith(KEPT_TAGS) or part.kind in "頭動幹" for part in parts)


def _guess(full: np.ndarray, rows: dict[str, int], lexicon: Lexicon) -> list[str]:
    """Each row's class and grade (in halves), by ridge regression on the words that the lexicon has."""
    known = [word for word in lexicon if word in rows]
    entries: Sequence[list[str]] = [lexicon[word].split() for word in known]
    classes = sorted({word_class for word_class, _ in entries})
    targets = np.array([[*(name == word_class for name in classes), int(grade)] for word_class, grade in entries])
    inputs = np.c_[full, np.ones(len(full))]
    seen = inputs[[rows[word] - 1 for word in known]]
    guesses = inputs @ np.linalg.solve(seen.T @ seen + np.eye(seen.shape[1]), seen.T @ targets)
    return [
        f"{UNKNOWN} {UNKNOWN}",
        *(f"{classes[row[:-1].argmax()]} {np.floor(2 * row[-1].clip(0, 4) + 1) / 2}" for row in guesses),
    ]
