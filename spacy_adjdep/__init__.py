"""Which noun does the adjective describe in Japanese `N1 の Adj N2`?"""

from typing import Any

import spacy
from spacy.language import Language

from .component import AdjectiveDependencyResolver
from .result import COMPONENT, AdjectiveDependency
from .tokenizer import TOKENIZER

__all__ = ["AdjectiveDependency", "AdjectiveDependencyResolver", "load"]


def load(**config: Any) -> Language:
    """A pipeline of a fast tokenizer and the component, whose options are `config`."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.add_pipe(COMPONENT, config=config)
    return nlp
