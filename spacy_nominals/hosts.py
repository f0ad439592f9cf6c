"""Loading another spaCy pipeline: a host, a teacher or a parser to compare with."""

from collections.abc import Sequence

import spacy
from spacy.language import Language

from .errors import UserError


def load_pipeline(name: str, exclude: Sequence[str] = ()) -> Language:
    try:
        return spacy.load(name, exclude=exclude)
    except OSError as error:
        hint = " (it comes with the [ginza] extra)" if name == "ja_ginza" else ""
        raise UserError(f"no spaCy pipeline {name!r} is installed or saved there{hint}") from error
