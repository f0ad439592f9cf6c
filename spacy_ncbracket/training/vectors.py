"""First stage: small word vectors for the ranker, compressed from a spaCy pipeline's."""

from collections import defaultdict
from collections.abc import Container

import numpy as np
from spacy.vocab import Vocab

from ..folding import fold
from ..lexicon import STEPS_PER_UNIT, VECTOR_WIDTH

MOST_FREQUENT = 36_000
_FITTED_ON = 20_000


def compress_vectors(vocab: Vocab, also: Container[str]) -> dict[str, np.ndarray]:
    """Whitened principal components, as small integers, for the most frequent folded words and those in `also`."""
    rows: dict[str, list[int]] = defaultdict(list)
    # The table's rows are in order of frequency.
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        if (word := vocab.strings[key]).isalpha() and word.isascii():
            rows[fold(word)].append(row)
    words = [word for rank, word in enumerate(rows) if rank < MOST_FREQUENT or word in also]
    table = np.asarray(vocab.vectors.data)
    vectors = np.array(
        [np.average(table[rows[word]], axis=0, weights=1 / (np.array(rows[word]) + 1)) for word in words]
    )
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors[:_FITTED_ON].mean(axis=0)
    components = vectors @ np.linalg.svd(vectors[:_FITTED_ON], full_matrices=False)[2][:VECTOR_WIDTH].T
    components /= components[:_FITTED_ON].std(axis=0)
    return dict(zip(words, np.round(components * STEPS_PER_UNIT).clip(-127, 127).astype(np.int8), strict=True))
