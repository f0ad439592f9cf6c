"""Shrink a pipeline's word vectors to the few directions that tell a word's tag and its neighbours' tags."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from spacy.vocab import Vocab

from .network import VECTOR_SCALE, Lexicon
from .sentences import Sentence

MAX_WORDS = 120_000
DIMENSIONS = 32
_RIDGE = 30.0
_OWN_TAG_WEIGHT = 2.0
# Words that are frequent in training get embeddings of their own; the vectors must serve the others.
_MAX_WORD_WEIGHT = 20


def build_lexicon(vocab: Vocab, sentences: Sequence[Sentence], tags: Sequence[str]) -> Lexicon:
    """Reduced-rank ridge regression from the vectors to the tags around each word in the sentences."""
    # spaCy's vector tables list the most frequent words first.
    spellings = [vocab.strings[key] for key in vocab.vectors.key2row if key in vocab.strings]
    ranks = {spelling: rank for rank, spelling in enumerate(spellings)}
    with_vectors = dict.fromkeys(word.lower() for word in spellings if word.isalpha() or len(word) < 4)
    frequencies = Counter(word.lower() for sentence in sentences for word, _ in sentence)
    words = sorted(with_vectors, key=lambda word: -frequencies[word])[:MAX_WORDS]
    inputs = np.hstack([_describe(forms, vocab, ranks) for forms in (words, [word.title() for word in words])])
    inputs -= inputs.mean(axis=0)

    counts = _tag_counts(words, sentences, tags)
    totals = counts[:, 1].sum(axis=1)
    seen = totals > 0
    targets = np.sqrt(counts[seen] / totals[seen, None, None])
    targets[:, 1] *= _OWN_TAG_WEIGHT
    targets = targets.reshape(len(targets), -1)
    weights = np.sqrt(np.minimum(totals[seen], _MAX_WORD_WEIGHT))[:, None]
    known = (inputs[seen] - inputs[seen].mean(axis=0)) * weights
    gram = known.T @ known + _RIDGE * np.eye(known.shape[1])
    coefficients = np.linalg.solve(gram, known.T @ ((targets - targets.mean(axis=0)) * weights))
    directions = np.linalg.svd(coefficients.T @ gram @ coefficients)[0][:, :DIMENSIONS]

    vectors = inputs @ (coefficients @ directions).astype(np.float32)
    vectors *= VECTOR_SCALE / (vectors.std(axis=0) + 1e-6)
    return Lexicon(words, vectors.round().clip(-127, 127).astype(np.int8))


def _describe(forms: Sequence[str], vocab: Vocab, ranks: dict[str, int]) -> np.ndarray:
    """Each form's vector and how rare it is: "bush" and "Bush" together show how often the word is a name."""
    vectors = np.array([vocab.get_vector(form) for form in forms], np.float32)
    vectors *= 4 / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    rarity = np.log1p([ranks.get(form, len(ranks)) for form in forms], dtype=np.float32)
    return np.column_stack([vectors, rarity])


def _tag_counts(words: Sequence[str], sentences: Sequence[Sentence], tags: Sequence[str]) -> np.ndarray:
    """How often each word has each tag before it, on it and after it."""
    word_index = {word: index for index, word in enumerate(words)}
    tag_index = {tag: index for index, tag in enumerate(tags)}
    tokens = [token for sentence in sentences for token in (*sentence, ("", ""))]
    word_ids = np.array([word_index.get(word.lower(), -1) for word, _ in tokens])
    tag_ids = np.array([tag_index.get(tag, -1) for _, tag in tokens])
    counts = np.zeros((len(words), 3, len(tags)), np.float32)
    for side, shift in enumerate((1, 0, -1)):
        neighbours = np.roll(tag_ids, shift)
        usable = (word_ids >= 0) & (tag_ids >= 0) & (neighbours >= 0)
        np.add.at(counts[:, side], (word_ids[usable], neighbours[usable]), 1)
    return counts
