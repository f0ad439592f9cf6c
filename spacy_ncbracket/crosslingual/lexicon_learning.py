"""Learn a lexicon: IBM Model 1 in both directions, trained to agree, on stems and parts of compounds."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from math import sqrt
from sys import intern
from typing import TypeAlias

import numpy as np

from ..folding import fold
from .corpora import Segment
from .languages import closes_compounds, function_words, tokenize
from .lexicon import STEM_LENGTH, Lexicon, cognate_key

Example: TypeAlias = tuple[Sequence[str], Sequence[str]]
"""The English content words of a segment, and the stems of its translation."""

EXAMPLES_PER_WORD = 30
MAX_EXAMPLE_WORDS = 25
MAX_EXAMPLE_CHARACTERS = 600
MAX_LINKS = 9_000_000
ITERATIONS = 5
DIAGONAL_PULL = 1.5
COGNATE_COUNT = 1.0
UNALIGNED = 0.002
MIN_STRENGTH = 2
MAX_STEMS = 16
MIN_PART, MAX_COMPOUND = 3, 50
_LINKING_ELEMENTS = ("", "s", "n", "e", "en", "es")
_ENGLISH_FUNCTION_WORDS = frozenset(
    """
    a about after all also an and any are as at be been being but by can could did do does for from had has
    have he her here his how if in into is it its may me must my no not of on only or our shall she should
    so some such than that the their them then there these they this those to too us very was we were what
    when where which while who why will with would you your
    """.split()  # noqa: SIM905
)
_ENGLISH_WORD = re.compile(r"[^\W\d_]\w+(?:-\w+)*")


def content_words(english: str) -> list[str]:
    words = _ENGLISH_WORD.findall(english.lower())
    return [fold(word) for word in words if word not in _ENGLISH_FUNCTION_WORDS]


class Sample:
    """The first few segments that each corpus has for each word, so that memory follows the vocabulary."""

    def __init__(self) -> None:
        # Lines of English content words, a tab and the translation: far smaller than as Python strings.
        self.examples: dict[str, bytearray] = defaultdict(bytearray)
        self._corpus = ""
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)

    def offer(self, corpus: str, words: Sequence[str], segment: Segment) -> None:
        if corpus != self._corpus:
            self._corpus = corpus
            self._seen.clear()
        if not 0 < len(words) <= MAX_EXAMPLE_WORDS or segment.links is not None:
            return
        for language, text in segment.translations.items():
            seen = self._seen[language]
            if len(text) <= MAX_EXAMPLE_CHARACTERS and min(map(seen.__getitem__, words)) < EXAMPLES_PER_WORD:
                seen.update(words)
                self.examples[language] += f"{' '.join(words)}\t{' '.join(text.split())}\n".encode(errors="replace")


def learn_lexicon(job: tuple[str, bytearray]) -> Lexicon:
    language, examples = job
    pairs = list(_shortest(_stemmed(language, examples)))
    if not pairs:
        return {}
    english, foreign = _Side([words for words, _ in pairs]), _Side([stems for _, stems in pairs])
    words, stems, counts = _link_counts(english, foreign)
    # Both must predict each other, and a link that is seen once is a guess.
    strengths = 100 * counts / np.sqrt((english.totals[words] + 1) * (foreign.totals[stems] + 1))
    kept = np.flatnonzero((strengths >= MIN_STRENGTH) & (counts >= 0.5))
    lexicon: dict[str, dict[str, int]] = defaultdict(dict)
    for link in kept[np.argsort(-strengths[kept].round(), kind="stable")]:
        entry = lexicon[english.names[words[link]]]
        if len(entry) < MAX_STEMS:
            entry[foreign.names[stems[link]]] = round(strengths[link])
    return dict(sorted(lexicon.items()))


def splitter(counts: Counter[str], never: frozenset[str]) -> Callable[[str], tuple[str, ...]]:
    """Split a closed compound where its parts are more frequent words than the whole."""

    @cache
    def best(word: str) -> tuple[float, tuple[str, ...]]:
        found: tuple[float, tuple[str, ...]] = (counts[word], (word,))
        for cut in range(MIN_PART, len(word) - MIN_PART + 1) if len(word) <= MAX_COMPOUND else ():
            head = word[cut:]
            if counts[head] < 2 or (len(head) == MIN_PART and head in never):
                continue
            for link in _LINKING_ELEMENTS:
                modifier = word[: cut - len(link)]
                if word.endswith(link, 0, cut) and len(modifier) >= MIN_PART + (modifier in never):
                    frequency, parts = best(modifier)
                    found = max(found, (sqrt(frequency * counts[head]), (*parts, head)))
        return found

    return lambda word: best(word)[1]


def _stemmed(language: str, examples: bytearray) -> list[Example]:
    english, texts = [], []
    for line in examples.splitlines():
        words, text = line.decode().split("\t")
        english.append(tuple(map(intern, words.split())))
        texts.append(tuple(intern(word) for word in tokenize(text) if len(word) > 2))
    counts = Counter(chain.from_iterable(texts))
    # Only the most frequent stop words are dropped: the lists also hold words such as "Zeit" and "Recht".
    dropped = function_words(language) & {word for word, _ in counts.most_common(40)}
    split = splitter(counts if closes_compounds(language) else Counter(), function_words(language))
    stems = {word: [part[:STEM_LENGTH] for part in split(word)] for word in counts if word not in dropped}
    return [
        (words, tuple(stem for word in text for stem in stems.get(word, ())))
        for words, text in zip(english, texts, strict=True)
    ]


def _shortest(pairs: Iterable[Example]) -> Iterator[Example]:
    links = 0
    for words, stems in sorted(pairs, key=lambda pair: len(pair[0]) * len(pair[1])):
        links += len(words) * len(stems)
        if stems and links <= MAX_LINKS:
            yield words, stems


class _Side:
    """One language's sentences, end to end."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        numbers: dict[str, int] = {}
        self.tokens = np.array([numbers.setdefault(word, len(numbers)) for words in sentences for word in words])
        self.names = list(numbers)
        self.totals = np.bincount(self.tokens)
        self.lengths = np.array([len(words) for words in sentences])
        self.starts = np.cumsum(self.lengths) - self.lengths
        offsets = np.arange(len(self.tokens)) - np.repeat(self.starts, self.lengths)
        self.places = ((offsets + 0.5) / np.repeat(self.lengths, self.lengths)).astype(np.float32)


def _link_counts(english: _Side, foreign: _Side) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each (word, stem) that shares a segment, and how often the two are expected to be linked."""
    fanout = np.repeat(foreign.lengths, english.lengths)
    source = np.repeat(np.arange(len(english.tokens), dtype=np.int32), fanout)
    first_target = np.repeat(foreign.starts, english.lengths) - (np.cumsum(fanout) - fanout)
    target = (np.arange(len(source)) + np.repeat(first_target, fanout)).astype(np.int32)
    codes, link = np.unique(english.tokens[source] * len(foreign.names) + foreign.tokens[target], return_inverse=True)
    words, stems = np.divmod(codes, len(foreign.names))
    nearness = np.exp(-DIAGONAL_PULL * np.abs(english.places[source] - foreign.places[target]))

    _, keys = np.unique([cognate_key(name) for name in english.names + foreign.names], return_inverse=True)
    prior = COGNATE_COUNT * (keys[words] == keys[len(english.names) + stems])
    counts = np.bincount(link, nearness / fanout[source])
    for _ in range(ITERATIONS):
        agreement = np.ones(len(link), np.float32)
        for given, token in (stems, source), (words, target):
            smoothed = counts + prior
            chance = (smoothed / (np.bincount(given, smoothed)[given] + 1)).astype(np.float32)[link] * nearness
            agreement *= chance / (np.bincount(token, chance) + UNALIGNED).astype(np.float32)[token]
        counts = np.bincount(link, np.sqrt(agreement))
    return words, stems, counts
