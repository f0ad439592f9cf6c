"""The tagger's network: word features, a few convolutions and a softmax, as Thinc layers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import IS_SPACE, LOWER, PREFIX, SHAPE, SUFFIX
from spacy.strings import get_string_id
from spacy.tokens import Doc
from thinc.api import Embed, Linear, Model, Relu, Softmax, add, chain, expand_window, residual
from thinc.layers.array_getitem import ints_getitem

from ..finder import ends_paragraph

VECTOR_SCALE = 8
"""Word vectors are stored as small integers: this many steps to a standard deviation."""
VECTOR, WORD = 0, 1
"""The feature columns that give a word's row in the lexicon and in the word embedding; 0 if it has none."""


class Sizes(NamedTuple):
    width: int = 64
    depth: int = 4
    """The number of convolutions, and so of the words that the network sees on each side."""
    word_rows: int = 10_000
    suffix_rows: int = 4001
    prefix_rows: int = 257
    shape_rows: int = 503


class Lexicon:
    """Lower-case words, the most frequent first, each with a short vector that tells how it is used."""

    def __init__(self, words: Sequence[str], vectors: np.ndarray) -> None:
        if len(words) != len(vectors):
            raise ValueError("a lexicon needs one vector for each word")
        self.words = words
        self.vectors = vectors
        self.table = np.pad(vectors, ((1, 0), (0, 0)))
        keys = np.fromiter(map(get_string_id, words), np.uint64, len(words))
        order = np.argsort(keys)
        self._keys, self._rows = keys[order], order + 1

    def rows(self, keys: np.ndarray) -> np.ndarray:
        """The rows of `table` for words given as spaCy's string IDs."""
        places = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return self._rows[places] * (self._keys[places] == keys)


class Features(NamedTuple):
    rows: np.ndarray
    """One row for each word, and rows of zeros around each paragraph, so that none sees its neighbour."""
    is_word: np.ndarray
    """For each token of the Docs, whether it is other than white space."""
    places: np.ndarray
    """For each word, its row."""


def extract_features(docs: Sequence[Doc], lexicon: Lexicon, sizes: Sizes) -> Features:
    arrays = [doc.to_array([IS_SPACE, LOWER, SUFFIX, PREFIX, SHAPE]) for doc in docs]
    tokens = np.concatenate(arrays)
    is_word = tokens[:, 0] == 0
    steps = np.ones(len(tokens) + 1, np.intp)
    steps[:-1] = is_word
    start = 0
    for doc in docs:
        steps[start] += sizes.depth
        start += len(doc)
    if not is_word.all():
        start = 0
        for doc, array in zip(docs, arrays, strict=True):
            for index in array[:, 0].nonzero()[0].tolist():
                steps[start + index] += sizes.depth * ends_paragraph(doc[index].text)
            start += len(doc)
    ends = steps.cumsum()
    places = ends[:-1][is_word] - 1
    words = tokens[is_word]
    columns = np.empty(words.shape, np.int32)
    columns[:, VECTOR] = known = lexicon.rows(words[:, 1])
    columns[:, WORD] = known * (known < sizes.word_rows)
    hashed_rows = np.array([sizes.suffix_rows, sizes.prefix_rows, sizes.shape_rows], np.uint64)
    columns[:, 2:] = words[:, 2:] % hashed_rows + 1
    rows = np.zeros((ends[-1] - 1 + sizes.depth, columns.shape[1]), np.int32)
    rows[places] = columns
    return Features(rows, is_word, places)


def build_network(lexicon: Lexicon, sizes: Sizes, tag_count: int) -> Model:
    """Feature rows to tag probabilities. Each layer with weights is a named reference of the result."""
    width = sizes.width
    embeddings: dict[str, Model] = {
        "word": Embed(width, sizes.word_rows),
        "suffix": Embed(width, sizes.suffix_rows + 1),
        "prefix": Embed(width, sizes.prefix_rows + 1),
        "shape": Embed(width, sizes.shape_rows + 1),
    }
    layers: dict[str, Model] = {"vector": Linear(width, lexicon.table.shape[1]), **embeddings}
    vectors: Model = Model("lexicon_vectors", _look_up_vectors, attrs={"table": lexicon.table})
    columns: list[Model] = [
        chain(ints_getitem((slice(None), column)), embedding)
        for column, embedding in enumerate(embeddings.values(), WORD)
    ]
    embed: Model = add(chain(vectors, layers["vector"]), *columns)
    encode = []
    for level in range(sizes.depth):
        layers[f"convolution{level}"] = convolution = Relu(width, 3 * width)
        encode.append(residual(chain(expand_window(1), convolution)))
    layers["output"] = Softmax(tag_count, width)
    network: Model = chain(embed, *encode, layers["output"])
    for name, layer in layers.items():
        network.set_ref(name, layer)
    return network


def _look_up_vectors(model: Model, rows: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    vectors = model.attrs["table"][rows[:, VECTOR]] * np.float32(1 / VECTOR_SCALE)
    return vectors, lambda _: np.zeros_like(rows)
