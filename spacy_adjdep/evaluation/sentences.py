"""Gold phrases in their sentences, and parsers' Docs for them."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_nominals.cli.app import progress
from spacy_nominals.errors import input_error
from spacy_nominals.files import read_jsonl, source_name, write_bytes
from spacy_nominals.hosts import load_pipeline

from ..occurrences import Offsets
from ..phrases import parse_label


class GoldSentence(NamedTuple):
    text: str
    n1: Offsets
    adj: Offsets
    n2: Offsets
    label: str

    @property
    def parts(self) -> list[str]:
        return [self.text[start:end] for start, end in (self.n1, self.adj, self.n2)]


def read_gold_sentences(path: Path) -> list[GoldSentence]:
    """JSON lines with `text`, `label`, and the character offsets `n1`, `adj` and `n2`."""
    sentences = []
    for number, record in read_jsonl(path):
        try:
            text = str(record["text"])
            n1, adj, n2 = ((int(start), int(end)) for start, end in map(record.__getitem__, ("n1", "adj", "n2")))
            if not 0 <= n1[0] < n1[1] <= adj[0] < adj[1] <= n2[0] < n2[1] <= len(text):
                raise ValueError("n1, adj and n2 must lie in the text, in this order")
            sentences.append(GoldSentence(text, n1, adj, n2, parse_label(str(record["label"]))))
        except KeyError as error:
            raise input_error(source_name(path), number, f"the field {error} is missing") from error
        except (TypeError, ValueError) as error:
            raise input_error(source_name(path), number, str(error)) from error
    return sentences


def parse_once(parser: str, texts: Sequence[str], nlp: Language, cache: Path) -> list[Doc]:
    """The parser's Docs, in `nlp`'s vocabulary. Parsers are slow, so their answers are kept in `cache`."""
    digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]
    path = cache / f"{Path(parser).name}-{digest}.spacy"
    if not path.exists():
        host = load_pipeline(parser, exclude=["ner"])
        write_bytes(path, DocBin(docs=progress(host.pipe(texts, batch_size=16), parser)).to_bytes())
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))
