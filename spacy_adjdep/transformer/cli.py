"""`adjdep transformer`."""

from spacy_nominals.transformer.adapters import Adapters
from spacy_nominals.transformer.commands import Subject, transformer_app

from ..result import COMPONENT

SUBJECT = Subject(
    Adapters(COMPONENT, "FacebookAI/xlm-roberta-base", layers=8, context=12), "ja", f"{__package__}.course"
)
app = transformer_app(SUBJECT)
