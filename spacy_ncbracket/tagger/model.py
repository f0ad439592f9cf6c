"""A trained tagger: its file, and the tags that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.attrs import TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc
from thinc.api import Model, use_ops

from spacy_nominals.modelfile import Arrays, ModelFormat, read_model

from ..finder import DOUBTFUL_TAG, NOUN_TAGS
from .network import Lexicon, Sizes, build_network, extract_features

FORMAT = ModelFormat("ncbracket tagger", 1)
SHIPPED_PATH = Path(__file__).parents[1] / "data" / "tagger.zip"
SPACE_TAG = "_SP"
_BLOCK_ROWS = 512
_SPACE_ID, _DOUBTFUL_ID = get_string_id(SPACE_TAG), get_string_id(DOUBTFUL_TAG)


@dataclass(frozen=True, eq=False)
class TaggerModel:
    tags: Sequence[str]
    lexicon: Lexicon
    sizes: Sizes
    network: Model

    def predict(self, docs: Sequence[Doc], min_confidence: float) -> np.ndarray:
        """The string ID of the tag of each token of the Docs."""
        rows, is_word, places = extract_features(docs, self.lexicon, self.sizes)
        margin = self.sizes.depth
        row_tags = np.zeros(len(rows), np.uint64)
        # Blocks keep memory flat. With their margins, they give what one pass over everything would.
        for start in range(margin, len(rows) - margin, _BLOCK_ROWS):
            scores = self.network.predict(rows[start - margin : start + _BLOCK_ROWS + margin])[margin:-margin]
            row_tags[start : start + len(scores)] = self._choose(scores, min_confidence)
        tags = np.full(len(is_word), _SPACE_ID, np.uint64)
        tags[is_word] = row_tags[places]
        return tags

    def _choose(self, scores: np.ndarray, min_confidence: float) -> np.ndarray:
        """Decide first whether a word is a noun, lest the four noun tags split their vote."""
        noun_probability = scores[:, self._is_noun].sum(axis=1)
        allowed = (noun_probability >= 0.5)[:, None] == self._is_noun
        tags = self._tag_ids[(scores * allowed).argmax(axis=1)]
        tags[abs(noun_probability - 0.5) < min_confidence - 0.5] = _DOUBTFUL_ID
        return tags

    @cached_property
    def _is_noun(self) -> np.ndarray:
        return np.isin(self.tags, NOUN_TAGS)

    @cached_property
    def _tag_ids(self) -> np.ndarray:
        return np.array([get_string_id(tag) for tag in self.tags], np.uint64)

    def to_bytes(self) -> bytes:
        data = {"tags": self.tags, "sizes": self.sizes._asdict(), "words": self.lexicon.words}
        weights = {key: layer.get_param(name).astype(np.float16) for key, layer, name in _weights(self.network)}
        return FORMAT.pack(data, {"lexicon": self.lexicon.vectors, **weights})

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return FORMAT.unpack(content, cls._build)

    @classmethod
    def _build(cls, data: Any, arrays: Arrays) -> Self:
        lexicon, sizes = Lexicon(data["words"], arrays["lexicon"]), Sizes(**data["sizes"])
        with use_ops("numpy"):  # Too small a network to gain from a GPU.
            network = build_network(lexicon, sizes, len(data["tags"]))
        for key, layer, name in _weights(network):
            layer.set_param(name, arrays[key].astype(np.float32))
        return cls(data["tags"], lexicon, sizes, network)

    def __reduce__(self) -> tuple:
        return self.from_bytes, (self.to_bytes(),)


@cache
def shipped_model() -> TaggerModel:
    return read_model(SHIPPED_PATH, TaggerModel.from_bytes)


def set_tags(doc: Doc, tag_ids: np.ndarray) -> None:
    if len(doc):
        doc.from_array([TAG], tag_ids)  # type: ignore[arg-type]


def _weights(network: Model) -> Iterator[tuple[str, Any, str]]:
    for reference in network.ref_names:
        layer = network.get_ref(reference)
        for name in layer.param_names:
            yield f"{reference}.{name}", layer, name
