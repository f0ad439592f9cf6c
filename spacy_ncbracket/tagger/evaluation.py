"""How well, and how fast, pipelines find the compounds of a treebank from raw text."""

import time
from collections.abc import Iterable, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_nominals.stats import RESAMPLES, Estimate, proportion

from ..finder import find_compounds
from .treebank import GoldSentence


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
    counts = np.array(
        [(2 * len(found & gold), len(found) + len(gold)) for found, gold in pairs if found or gold]
    )
    if not len(counts):
        return precision, recall, recall
    draws = np.random.default_rng(0)
    samples = np.array([draws.choice(counts, len(counts)).sum(axis=0) for _ in range(RESAMPLES)])
    low, high = np.percentile(samples[:, 0] / samples[:, 1], [2.5, 97.5])
    return precision, recall, Estimate(counts[:, 0].sum() / counts[:, 1].sum(), low, high, recall.n)


def phrase_recall(
    nlp: Language, phrases: Sequence[tuple[str, tuple[int, int]]], *, adjectives: bool
) -> Estimate:
    """The share of known compounds, each given as a text and a range in it, that are found exactly."""
    docs = nlp.pipe(phrases, as_tuples=True)
    return proportion([span in found_ranges(doc, adjectives=adjectives) for doc, span in docs])


def words_per_second(docs: Iterable[Doc]) -> float:
    """Tokens per CPU second to produce these lazily made Docs and find their compounds."""
    words, start = 0, time.process_time()
    for doc in docs:
        find_compounds(doc)
        words += len(doc)
    return words / max(time.process_time() - start, 1e-9)
