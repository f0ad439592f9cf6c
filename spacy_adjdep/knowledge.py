"""What a model knows of words, and the facts that it draws from that about a phrase."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from spacy_nominals.modelfile import Arrays

from .counts import ANY, DESCRIBED, NOUN_NOUN, SUBJECT, PairCounts
from .phrases import Phrase, Term

UNKNOWN = "unknown"
# The class and grade of the nouns that their tag gives away.
BY_SORT = {
    "person": "person 0",
    "place": "place 0",
    "name": "organisation 0",
    "number": "determiner 0",
    "pronoun": "person 0",
}
VECTOR_SCALE = 127
"""The length of a word's whole vector, in the units that are stored."""
MAX_CACHED_TERMS = 50_000

Lexicon = Mapping[str, str]
"""Each word's class and grade, as in "measure 4". docs/labelling-japanese.md defines them."""


@dataclass(frozen=True)
class Vectors:
    """Word vectors, and the class and grade that each one suggests. Row 0 is for unknown words."""

    rows: Mapping[str, int]
    table: np.ndarray
    as_noun: list[str]
    as_adjective: list[str]

    @classmethod
    def empty(cls) -> "Vectors":
        return cls({}, np.zeros((1, 1), np.int8), [f"{UNKNOWN} {UNKNOWN}"], [f"{UNKNOWN} {UNKNOWN}"])

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        data = {"words": "\t".join(self.rows), "as_noun": self.as_noun, "as_adjective": self.as_adjective}
        return data, {"vector_rows": np.array(list(self.rows.values()), np.int32), "vectors": self.table}

    @classmethod
    def from_parts(cls, data: Any, arrays: Arrays) -> "Vectors":
        rows = dict(zip(data["words"].split("\t"), arrays["vector_rows"].tolist(), strict=False))
        return cls(rows, arrays["vectors"], data["as_noun"], data["as_adjective"])

    def row(self, term: Term) -> int:
        return self.rows.get(term.compound) or self.rows.get(term.head) or self.rows.get(term.ending, 0)


@dataclass(frozen=True)
class Knowledge:
    nouns: Lexicon
    adjectives: Lexicon
    vectors: Vectors
    counts: PairCounts
    _cache: dict[tuple[str, Term], dict[str, str]] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def empty(cls) -> "Knowledge":
        return cls({}, {}, Vectors.empty(), PairCounts.empty())

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        vectors, arrays = self.vectors.to_parts()
        data = {"nouns": self.nouns, "adjectives": self.adjectives, "vectors": vectors}
        return data, {**arrays, "pair_keys": self.counts.keys, "pair_counts": self.counts.counts}

    @classmethod
    def from_parts(cls, data: Any, arrays: Arrays) -> "Knowledge":
        counts = PairCounts(arrays["pair_keys"], arrays["pair_counts"])
        return cls(data["nouns"], data["adjectives"], Vectors.from_parts(data["vectors"], arrays), counts)

    def term_facts(self, phrase: Phrase) -> dict[str, str]:
        """The facts about each of the three words by itself."""
        return {
            **self._term_facts("N1", phrase.n1),
            **self._term_facts("A", phrase.adj),
            **self._term_facts("N2", phrase.n2),
        }

    def facts(self, phrase: Phrase) -> dict[str, str]:
        n1, adjective, n2 = phrase.n1.head, phrase.adj.head, phrase.n2.head
        count = self.counts.get
        return self.term_facts(phrase) | {
            "N1がA": _band(count(SUBJECT, n1, adjective)),
            "N2がA": _band(count(SUBJECT, n2, adjective)),
            "A_N1": _band(count(DESCRIBED, n1, adjective)),
            "A_N2": _band(count(DESCRIBED, n2, adjective)),
            "N1のN2": _band(count(NOUN_NOUN, n1, n2)),
            "N2のN1": _band(count(NOUN_NOUN, n2, n1)),
        }

    def _term_facts(self, slot: str, term: Term) -> dict[str, str]:
        facts = self._cache.get((slot, term))
        if facts is None:
            if len(self._cache) > MAX_CACHED_TERMS:
                self._cache.clear()
            facts = self._cache[slot, term] = {slot + name: value for name, value in self._about(slot, term)}
        return facts

    def _about(self, slot: str, term: Term) -> list[tuple[str, str]]:
        guesses = self.vectors.as_adjective if slot == "A" else self.vectors.as_noun
        guessed_class, guessed_grade = guesses[self.vectors.row(term)].split()
        entry = self._entry(self.adjectives if slot == "A" else self.nouns, term)
        word_class, grade = entry.split() if entry else (guessed_class, guessed_grade.split(".")[0])
        facts = [
            ("", term.head),
            (".compound", term.compound),
            (".ending", term.ending),
            (".letter", term.ending[-1]),
            (".sort", term.sort),
            (".modifier", term.modifier),
            (".class", word_class),
            (".grade", grade),
            (".vector_grade", guessed_grade),
        ]
        if slot != "A":
            owner = self.counts.get(NOUN_NOUN, term.head, ANY)
            owned = self.counts.get(NOUN_NOUN, ANY, term.head)
            subject = self.counts.get(SUBJECT, term.head, ANY)
            facts.append((".owned", str(round(1.5 * math.log((owned + 3) / (owner + 3))))))
            facts.append((".subject", str(round(math.log((subject + 0.3) / (owner + owned + 10))))))
        return facts

    @staticmethod
    def _entry(lexicon: Lexicon, term: Term) -> str | None:
        listed = lexicon.get(term.compound) or lexicon.get(term.head)
        by_sort = BY_SORT.get(term.sort)
        # Sudachi takes some common nouns for names (ルー), but a number is always a number.
        return by_sort if term.sort == "number" else listed or by_sort or lexicon.get(term.ending)


def _band(count: int) -> str:
    return ("0", "1", "2-3", "4-7", "8+")[min(4, count.bit_length())]
