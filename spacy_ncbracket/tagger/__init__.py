"""A small English tagger that ships with the package, so that compounds can be found with no download."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy's default of 10,000 fills on the first pages of a corpus, and later words are then split anew each time.
_TOKENIZER_CACHE_SIZE = 200_000


def tagging_pipeline(*, min_confidence: float = 0.5) -> "Language":
    """A blank English pipeline with the tagger. A higher `min_confidence` finds fewer compounds, and surer ones."""
    import spacy

    from spacy_nominals.files import MAX_LINE_LENGTH

    from .component import FACTORY

    nlp = spacy.blank("en")
    nlp.max_length = MAX_LINE_LENGTH
    nlp.tokenizer.max_cache_size = _TOKENIZER_CACHE_SIZE  # type: ignore[attr-defined]
    nlp.add_pipe(FACTORY, config={"min_confidence": min_confidence})
    return nlp
