"""First stage: from a folder of corpora to the lexicon and the treebank compounds in assets/en."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Span

from spacy_nominals.cli.app import progress
from spacy_nominals.files import read_jsonl
from spacy_nominals.hosts import load_pipeline
from spacy_nominals.sheets import write_rows

from ..trees import format_readings, format_tree, from_lists
from . import assets
from .association import Association
from .treebanks import nearest_tree
from .vectors import compress_vectors

_MIN_TEXT_COUNT, _MIN_SPHINX_COUNT = 5, 300
"""A word this frequent gets a vector, however rare it is where the vectors come from."""


def extract_lexicon(corpora: Path, vectors_from: str, folder: Path) -> None:
    english = corpora / "en"
    counts = Association()
    counts.add_sphinx(english / "sphinx-unigrams.tsv.xz", english / "sphinx-bigrams.tsv.xz")
    counts.add_terms("wikipedia", english / "wikipedia-title-pairs.tsv.xz")
    counts.add_terms("wordnet", english / "wordnet-multiwords.tsv.xz")
    for path in progress(sorted((corpora / "parallel").glob("*.jsonl.xz")), "counting", "corpora"):
        counts.add_text(segment["en"] for _, segment in read_jsonl(path))
    counts.add_joined_spellings()
    frequent = {word for word, count in counts.text_words.items() if count >= _MIN_TEXT_COUNT}
    frequent |= {word for word, count in counts.sphinx_words.items() if count >= _MIN_SPHINX_COUNT}
    assets.write_lexicon(folder, counts, compress_vectors(load_pipeline(vectors_from).vocab, frequent))


def extract_treebanks(corpora: Path, peers: Sequence[str], folder: Path) -> None:
    """The held-out compounds get a column for each peer, with its tree for the compound in its sentence."""
    for split, name, parsers in (("train", assets.TREEBANK_TRAIN, ()), ("dev", assets.TREEBANK_DEV, peers)):
        records = read_gold(corpora, split)
        columns = [
            [" ".join(record["words"]) for record in records],
            [format_readings(map(from_lists, record["trees"]), record["words"]) for record in records],
            *([record[field] for record in records] for field in ("source", "pattern")),
            *(list(_answers(parser, records)) for parser in parsers),
        ]
        write_rows(folder / name, ["compound", "trees", "source", "pattern", *parsers], zip(*columns, strict=True))


def read_gold(corpora: Path, split: str) -> list[dict[str, Any]]:
    return [record for _, record in read_jsonl(corpora / "en" / f"gold-{split}.jsonl.xz")]


def gold_words(doc: Doc, record: dict[str, Any]) -> list[Span]:
    """The tokens of each of a gold compound's words."""
    spans, position = [], record["span"][0]
    for word in record["words"]:
        position = record["text"].index(word, position)
        spans.append(doc.char_span(position, position + len(word), alignment_mode="expand"))
        position += len(word)
    return [span for span in spans if span]


def _answers(parser: str, records: list[dict[str, Any]]) -> Iterator[str]:
    nlp = load_pipeline(parser, exclude=["ner", "lemmatizer"])
    texts = sorted(dict.fromkeys(record["text"] for record in records), key=len)
    docs = dict(zip(texts, progress(nlp.pipe(texts, batch_size=16), parser, "sentences"), strict=True))
    return (format_tree(nearest_tree(gold_words(docs[record["text"]], record))) for record in records)
