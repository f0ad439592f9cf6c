"""First stage: how strongly pairs of English words belong together, counted in word lists and running text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_nominals.files import read_lines

from ..folding import fold
from ..lexicon import PAIR_COLUMNS

Pair = tuple[str, str]
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_CONTENT_STOP_WORDS = "amount back bottom call empty first front full last move name part second serious show side"
_CONTENT_STOP_WORDS += " third top well"
_FUNCTION_WORDS = frozenset(STOP_WORDS).difference(_CONTENT_STOP_WORDS.split())
_PREPOSITIONS = frozenset(["of", "for", "in", "on", "from", "with", "at"])
_ARTICLES = frozenset(["the", "a", "an"])
_MIN_PART_LETTERS = 3
_SPHINX_TOKENS = 1e9
"""Turns the language model's probabilities into counts."""


class Association:
    """Counts of folded words, and of pairs under each of `PAIR_COLUMNS`."""

    def __init__(self) -> None:
        self.text_words: Counter[str] = Counter()
        self.sphinx_words: Counter[str] = Counter()
        self.pairs: dict[str, Counter[Pair]] = defaultdict(Counter)

    def add_sphinx(self, unigrams: Path, bigrams: Path) -> None:
        counts = {word: _SPHINX_TOKENS * 10 ** float(score) for word, score in _fields(unigrams)}
        for word, count in counts.items():
            self.sphinx_words[fold(word)] += round(count)
        for phrase, score in _fields(bigrams):
            first, second = phrase.split()
            if _is_content(first) and _is_content(second):
                count = counts.get(first, 0) * 10 ** float(score)
                self.pairs["sphinx"][fold(first), fold(second)] += max(1, round(count))

    def add_terms(self, column: str, path: Path) -> None:
        for phrase, *_ in _fields(path):
            words = re.split("[ -]", phrase)
            if len(words) == 2 and all(map(str.isalpha, words)):
                self.pairs[column][fold(words[0]), fold(words[1])] = 1

    def add_text(self, segments: Iterable[str]) -> None:
        for segment in segments:
            tokens = _TOKEN.findall(segment.lower())
            keys = ["", *(fold(token) if _is_content(token) else "" for token in tokens), ""]
            self.text_words.update(filter(None, keys))
            for i, (first, second) in enumerate(pairwise(keys)):
                if first and second:
                    self.pairs["adjacent"][first, second] += 1
                    if not keys[i + 2]:
                        self.pairs["final"][first, second] += 1
                        if not keys[i - 1]:
                            self.pairs["alone"][first, second] += 1
                elif first and i + 1 < len(tokens) and tokens[i] in _PREPOSITIONS:
                    noun = i + 2 + (tokens[i + 1] in _ARTICLES)
                    if keys[noun] and not keys[noun + 1]:
                        self.pairs["paraphrase"][keys[noun], first] += 1

    def add_joined_spellings(self) -> None:
        """Count "healthcare" and "health-care" for the pair health care."""
        words = self.text_words + self.sphinx_words
        common = {word for word, count in words.items() if count >= 200}
        for word, count in words.items():
            if word.count("-") == 1:
                first, second = word.split("-")
                self.pairs["joined"][fold(first), fold(second)] += count
            elif count >= 3:
                for cut in range(_MIN_PART_LETTERS, len(word) - _MIN_PART_LETTERS + 1):
                    if fold(word[:cut]) in common and word[cut:] in common:
                        self.pairs["joined"][fold(word[:cut]), word[cut:]] += count

    def pair_rows(self) -> Iterator[tuple[Pair, list[int]]]:
        """Pairs that running text shows only once, and not as a phrase of their own, are left out."""
        columns = [self.pairs[column] for column in PAIR_COLUMNS]
        kept: set[Pair] = set()
        for name, column in zip(PAIR_COLUMNS, columns, strict=True):
            least = 2 if name in ("adjacent", "final", "paraphrase") else 1
            kept.update(pair for pair, count in column.items() if count >= least)
        for pair in sorted(kept):
            yield pair, [column.get(pair, 0) for column in columns]


def _is_content(token: str) -> bool:
    return len(token) > 1 and token[0].isalpha() and "'" not in token and token not in _FUNCTION_WORDS


def _fields(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for _, line in read_lines(path) if line)
