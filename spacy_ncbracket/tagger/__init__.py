"""A small English tagger that ships with the package, so that compounds can be found with no download."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy's default of 10,000 fills on the first pages of a corpus; later words are split anew each time.
_TOKENIZER_CACHE_SIZE = 200_000
# spaCy takes marks off a string one by one, in quadratic time, so one this long stays a single token.
_OVERLONG = re.compile(r"\S{300}")


def tagging_pipeline(*, min_confidence: float = 0.5, model: str | Path | None = None) -> "Language":
    """A blank English pipeline with the tagger.

    A higher `min_confidence` finds fewer compounds, and surer ones.
    `model` is a file from `ncbracket tagger train`.
    """
    import spacy

    from spacy_nominals.files import MAX_LINE_LENGTH
    from spacy_nominals.modelfile import read_model

    from .component import FACTORY

    nlp = spacy.blank("en")
    nlp.max_length = MAX_LINE_LENGTH
    nlp.tokenizer.token_match = _OVERLONG.match  # type: ignore[union-attr]
    nlp.tokenizer.max_cache_size = _TOKENIZER_CACHE_SIZE  # type: ignore[union-attr]
    tagger: Any = nlp.add_pipe(FACTORY, config={"min_confidence": min_confidence})
    if model is not None:
        read_model(Path(model), tagger.from_bytes)
    return nlp
