"""How well, and how fast, pipelines find the compounds of a treebank from raw text."""

import gc
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_nominals.errors import input_error
from spacy_nominals.files import read_jsonl
from spacy_nominals.reports import markdown_table
from spacy_nominals.stats import RESAMPLES, Estimate, proportion

from ..finder import find_compounds
from .treebank import GoldSentence


class KnownPhrase(NamedTuple):
    text: str
    span: tuple[int, int]
    has_adjectives: bool


def found_ranges(doc: Doc, *, adjectives: bool = False, min_words: int = 3) -> set[tuple[int, int]]:
    compounds = find_compounds(doc, adjectives=adjectives, min_words=min_words)
    return {(words[0].start_char, words[-1].end_char) for words in compounds}


def span_scores(
    docs: Iterable[Doc], sentences: Sequence[GoldSentence], min_words: int
) -> tuple[Estimate, Estimate, Estimate]:
    """Precision, recall and F1 of exact spans. The interval of F1 is a bootstrap over sentences."""
    pairs = [
        (found_ranges(doc, min_words=min_words), sentence.compounds(min_words))
        for doc, sentence in zip(docs, sentences, strict=True)
    ]
    precision = proportion([span in gold for found, gold in pairs for span in found])
    recall = proportion([span in found for found, gold in pairs for span in gold])
    counts = np.array([(2 * len(found & gold), len(found) + len(gold)) for found, gold in pairs if found or gold])
    if not len(counts):
        return precision, recall, recall
    draws = np.random.default_rng(0)
    samples = np.array([draws.choice(counts, len(counts)).sum(axis=0) for _ in range(RESAMPLES)])
    low, high = np.percentile(samples[:, 0] / samples[:, 1], [2.5, 97.5])
    return precision, recall, Estimate(counts[:, 0].sum() / counts[:, 1].sum(), low, high, recall.n)


def read_phrases(path: Path) -> list[KnownPhrase]:
    phrases = []
    for number, record in read_jsonl(path):
        match record:
            case {"text": str(text), "span": [int(start), int(end)], "pattern": str(pattern)}:
                phrases.append(KnownPhrase(text, (start, end), "A" in pattern))
            case _:
                raise input_error(path, number, 'expected "text", "span" as two offsets, and "pattern"')
    return phrases


def phrase_recall(nlp: Language, phrases: Sequence[KnownPhrase], *, adjectives: bool) -> Estimate:
    """The share of the phrases with adjectives, or of those without, that are found exactly."""
    chosen = [(phrase.text, phrase.span) for phrase in phrases if phrase.has_adjectives == adjectives]
    return proportion(
        [span in found_ranges(doc, adjectives=adjectives) for doc, span in nlp.pipe(chosen, as_tuples=True)]
    )


def report(pipelines: Mapping[str, Language], sentences: Sequence[GoldSentence], phrases: Sequence[KnownPhrase]) -> str:
    """A Markdown table with a column for each pipeline."""
    columns = [_measure(nlp, sentences, phrases) for nlp in pipelines.values()]
    rows = []
    for measure, first in columns[0].items():
        count = first.n if isinstance(first, Estimate) and "precision" not in measure else ""
        rows.append([measure, count, *(column[measure] for column in columns)])
    return markdown_table(["measure", "n", *pipelines], rows)


def _measure(
    nlp: Language, sentences: Sequence[GoldSentence], phrases: Sequence[KnownPhrase]
) -> dict[str, Estimate | str]:
    # Each way of calling is timed on sentences that the tokenizer has not yet seen.
    texts = [sentence.text for sentence in sentences]
    half = len(texts) // 2
    piped, piped_speed = _timed(nlp.pipe(texts[:half]))
    called, called_speed = _timed(map(nlp, texts[half:]))
    results: dict[str, Estimate | str] = {}
    for min_words in (3, 2):
        scores = span_scores([*piped, *called], sentences, min_words)
        for name, score in zip(("precision", "recall", "F1"), scores, strict=True):
            results[f"{min_words}+ nouns: {name}"] = score
    if phrases:
        results["known noun compounds: recall"] = phrase_recall(nlp, phrases, adjectives=False)
        results["known phrases with adjectives: recall"] = phrase_recall(nlp, phrases, adjectives=True)
    return results | {"tokens/s, `nlp.pipe`": piped_speed, "tokens/s, `nlp()`": called_speed}


def _timed(stream: Iterable[Doc]) -> tuple[list[Doc], str]:
    """The Docs, and the tokens per CPU second to make them and find their compounds."""
    gc.collect()  # Or the pipeline that happens to run next pays for the garbage of the one before.
    docs, start = [], time.process_time()
    for doc in stream:
        find_compounds(doc)
        docs.append(doc)
    return docs, f"{sum(map(len, docs)) / max(time.process_time() - start, 1e-9):,.0f}"
