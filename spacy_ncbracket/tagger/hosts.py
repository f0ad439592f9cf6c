"""Another pipeline's tags, to learn from or to compare with."""

from collections.abc import Sequence

from spacy.language import Language

from spacy_nominals.errors import input_error
from spacy_nominals.hosts import load_pipeline


def load_host(name: str, exclude: Sequence[str] = ()) -> Language:
    nlp = load_pipeline(name, exclude)
    if nlp.lang != "en" or not nlp("tags").has_annotation("TAG"):
        raise input_error(name, None, "not an English pipeline that tags")
    return nlp
