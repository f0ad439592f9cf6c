"""Load another English pipeline, as a teacher or to compare with."""

from collections.abc import Sequence

import spacy
from spacy.language import Language

from spacy_nominals.errors import input_error


def load_host(name: str, exclude: Sequence[str] = ()) -> Language:
    try:
        nlp = spacy.load(name, exclude=exclude)
    except OSError as error:
        raise input_error(name, None, "not an installed spaCy pipeline, nor the folder of one") from error
    if nlp.lang != "en" or not nlp("tags").has_annotation("TAG"):
        raise input_error(name, None, "not an English pipeline that tags")
    return nlp
