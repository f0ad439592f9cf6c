"""The files of an assets folder; assets/ja/README.md describes them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from spacy_nominals.errors import input_error
from spacy_nominals.files import write_bytes
from spacy_nominals.modelfile import ModelFormat, read_model
from spacy_nominals.sheets import read_rows, write_rows

from ..counts import Pair, PairCounts
from ..knowledge import Knowledge, Lexicon, Vectors
from ..occurrences import parse_phrase
from ..phrases import Phrase
from .examples import Example, Origin
from .labels import PARTS, read_labels

SHEETS = {
    "treebanks.tsv": Origin.TREEBANK,
    "mined.tsv": Origin.NATURAL,
    "written-natural.tsv": Origin.NATURAL,
    "written-balanced.tsv": Origin.BALANCED,
}
HUMAN_TEST, EVERYDAY_TEST = "test-treebanks.tsv", "test-everyday.tsv"
NOUNS, ADJECTIVES = "nouns.tsv", "adjectives.tsv"
UNLABELLED, PAIRS, VECTORS = "unlabelled.tsv.xz", "pairs.tsv.xz", "vectors.zip"
PAIR_COLUMNS = ("relation", "first", "second", "count")
VECTORS_FORMAT = ModelFormat("adjdep-vectors", 1)


@dataclass(frozen=True)
class Assets:
    folder: Path

    def examples(self) -> list[Example]:
        return [
            Example(item.phrase, item.label, origin)
            for name, origin in SHEETS.items()
            for item in read_labels(self.folder / name)
            if item.phrase
        ]

    def knowledge(self) -> Knowledge:
        vectors = read_model(self.folder / VECTORS, lambda data: VECTORS_FORMAT.unpack(data, Vectors.from_parts))
        counts = PairCounts.empty().plus(self.pairs())
        return Knowledge(self.lexicon(NOUNS), self.lexicon(ADJECTIVES), vectors, counts)

    def lexicon(self, name: str) -> Lexicon:
        entries = {}
        for line, row in read_rows(self.folder / name, ("word", "class", "grade")):
            if not row["class"].isalpha() or not row["grade"].isdecimal():
                raise input_error(self.folder / name, line, "expected a class of one word and a whole-number grade")
            entries[row["word"]] = f"{row['class']} {row['grade']}"
        return entries

    def pairs(self) -> Counter[Pair]:
        counts: Counter[Pair] = Counter()
        for line, row in read_rows(self.folder / PAIRS, PAIR_COLUMNS):
            if not row["count"].isdecimal():
                raise input_error(self.folder / PAIRS, line, "the count must be a whole number")
            counts[row["relation"], row["first"], row["second"]] += int(row["count"])
        return counts

    def unlabelled(self) -> list[Phrase]:
        rows = read_rows(self.folder / UNLABELLED, PARTS)
        return [phrase for _, row in rows if (phrase := parse_phrase(*(row[part] for part in PARTS)))]

    def write_mined(self, phrases: Iterable[tuple[str, ...]], pairs: Mapping[Pair, int]) -> None:
        write_rows(self.folder / UNLABELLED, PARTS, sorted(set(phrases)))
        write_rows(self.folder / PAIRS, PAIR_COLUMNS, [(*pair, pairs[pair]) for pair in sorted(pairs)])

    def write_vectors(self, vectors: Vectors) -> None:
        write_bytes(self.folder / VECTORS, VECTORS_FORMAT.pack(*vectors.to_parts()))


def without_pairs(examples: Iterable[Example], held_out: Iterable[Phrase]) -> list[Example]:
    """Drop the examples that share their N1 and adjective with a test phrase."""
    pairs = {(phrase.n1.head, phrase.adj.head) for phrase in held_out}
    return [example for example in examples if (example.phrase.n1.head, example.phrase.adj.head) not in pairs]
