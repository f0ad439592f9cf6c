"""The tagger as a pipeline component."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_nominals.component import require_language
from spacy_nominals.errors import UserError
from spacy_nominals.files import write_bytes
from spacy_nominals.modelfile import read_model

from ..finder import DOUBTFUL_TAG
from .model import SPACE_TAG, TaggerModel, set_tags, shipped_model

FACTORY = "ncbracket_tagger"
_FILE_NAME = "tagger.zip"
# Larger batches are no faster, and hold more Docs in memory.
_MAX_BATCH_SIZE = 64


@Language.factory(FACTORY, assigns=["token.tag"], default_config={"min_confidence": 0.5})
def make_tagger(nlp: Language, name: str, min_confidence: float) -> "CompoundTagger":
    return CompoundTagger(nlp, name, min_confidence=min_confidence)


class CompoundTagger(Pipe):
    """Sets Penn Treebank tags; XX where it is less than `min_confidence` sure whether a word is a noun."""

    def __init__(self, nlp: Language, name: str, *, min_confidence: float) -> None:
        require_language(nlp, name, "en")
        if not 0.5 <= min_confidence <= 1:
            raise UserError(f"min_confidence must lie between 0.5 and 1, not {min_confidence}")
        self.name = name
        self.vocab = nlp.vocab
        self.min_confidence = min_confidence
        self.use(shipped_model())

    def use(self, tagger: TaggerModel) -> None:
        """Tag with this model from now on."""
        self.tagger = tagger
        for tag in (*tagger.tags, SPACE_TAG, DOUBTFUL_TAG):
            self.vocab.strings.add(tag, allow_transient=False)  # type: ignore[call-arg]

    def __call__(self, doc: Doc) -> Doc:
        self._tag([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _MAX_BATCH_SIZE) -> Iterator[Doc]:
        for docs in util.minibatch(stream, min(batch_size, _MAX_BATCH_SIZE)):
            self._tag(docs)
            yield from docs

    def _tag(self, docs: Sequence[Doc]) -> None:
        tags = self.tagger.predict(docs, self.min_confidence)
        start = 0
        for doc in docs:
            set_tags(doc, tags[start : start + len(doc)])
            start += len(doc)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.use(TaggerModel.from_bytes(bytes_data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path) / _FILE_NAME, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return read_model(Path(path) / _FILE_NAME, self.from_bytes)
