"""What translations say about compounds and pairs of words, packed for quick loading and look-up."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import log1p
from pathlib import Path
from typing import Any

import numpy as np

from spacy_nominals.modelfile import Arrays, ModelFormat, narrow, read_model

from ..trees import Node
from . import verdicts
from .counts import INSIDE_FEATURES, MAX_PAIR_COUNT, OWN_FEATURES, PAIR_FEATURES, Counts, inside_counts
from .systems import Ranking
from .trie import Key, Trie, lay_out, offsets
from .trust import Translations, Trust, node_scores, triples

__all__ = ["PAIR_FEATURES", "Table", "read_table", "shipped_table"]

FORMAT = ModelFormat("ncbracket table", 1)
SHIPPED = Path(__file__).parent.parent / "data" / "table.zip"
# Scores are stored as whole numbers of this fraction of a unit of log-odds.
SCORE_STEPS = 16
_UNSEEN_PAIR = (0.0,) * len(PAIR_FEATURES)
_logarithm = [log1p(count) for count in range(MAX_PAIR_COUNT + 1)].__getitem__


class Table:
    """Keys are tuples of folded words. The trie lists the words, then the pairs, then the compounds."""

    def __init__(self, data: Mapping[str, Any], arrays: Arrays) -> None:
        self._data = data
        self._trie = Trie(data["words"], arrays["child_counts"], arrays["last_words"])
        # Stored by feature, which compresses better, and read by pair.
        self._pairs = arrays["pairs"].T.tobytes()
        by_pair = np.frombuffer(self._pairs, np.uint8).reshape(-1, len(PAIR_FEATURES))
        self._arrays = {**arrays, "pairs": by_pair.T}
        self._first_pair = len(data["words"])
        self._first_compound = self._first_pair + arrays["pairs"].shape[1]
        self._score_bounds, self._scores = offsets(arrays["score_counts"]), arrays["scores"].data
        self._vote_bounds = offsets(arrays["vote_counts"])
        self._check()

    def node_scores(self, key: Key) -> Mapping[Node, float] | None:
        """Log-odds evidence that adds up over the nodes of a tree, with no prior. Absent nodes score 0."""
        compound = self._trie.find(key) - self._first_compound
        if compound < 0:
            return None
        scores = self._scores[self._score_bounds[compound] : self._score_bounds[compound + 1]]
        return node_scores([score / SCORE_STEPS for score in scores], len(key)) if scores else None

    def pair_features(self, modifier: str, head: str) -> tuple[float, ...]:
        """log(1 + count) for each of PAIR_FEATURES."""
        start = (self._trie.find((modifier, head)) - self._first_pair) * len(PAIR_FEATURES)
        if start < 0:
            return _UNSEEN_PAIR
        return tuple(map(_logarithm, self._pairs[start : start + len(PAIR_FEATURES)]))

    def translations(self, key: Key) -> Translations:
        compound = self._trie.find(key) - self._first_compound
        return self._translations(compound) if compound >= 0 else {}

    def evidence(self, key: Key, words: Sequence[str] | None = None) -> dict[str, Any]:
        """Which languages support which tree, and their layouts. `words` spells the trees; {} if unknown."""
        return verdicts.evidence(self.translations(key), words or key)

    def rank(self, key: Key, system: str) -> Ranking | None:
        """The trees by "fast", "sast", "lidst" or "lindst", or None where that system has no answer."""
        return verdicts.rank(self.translations(key), len(key), system) or None

    def compounds(self) -> Iterator[Key]:
        """The compounds of three or more words that occur whole, and not just inside longer ones."""
        keys = self._trie.entries()[self._first_compound :]
        return (key for key, count in zip(keys, self._arrays["occurrences"], strict=True) if count)

    @property
    def sizes(self) -> dict[str, int]:
        return {
            "compounds": int(np.count_nonzero(self._arrays["occurrences"])),
            "pairs": int(self._arrays["pairs"].any(axis=0).sum()),
            "languages": len(self._data["languages"]),
        }

    @property
    def trust(self) -> Trust:
        return Trust(self._data["trust"])

    @classmethod
    def from_counts(cls, counts: Counts, trust: Trust) -> "Table":
        votes = {key: dict(sorted(translations.items())) for key, translations in counts.translations.items()}
        scores = {key: trust.triple_scores(translations, len(key)) for key, translations in votes.items()}
        inside = inside_counts(scores)
        entries, child_counts, last_words = lay_out([*counts.pairs, *inside, *votes])
        compounds = [key for key in entries if len(key) > 2]
        pairs = b"".join(
            counts.pairs.get(key, bytes(len(OWN_FEATURES))) + inside.get(key, bytes(len(INSIDE_FEATURES)))
            for key in entries
            if len(key) == 2
        )
        cast = [(*vote, count) for key in compounds for vote, count in votes.get(key, {}).items()]
        languages, layouts = (_numbered({vote[column] for vote in cast}) for column in (0, 1))
        steps = np.array([score * SCORE_STEPS for key in compounds for score in scores.get(key, ())])
        data = {
            "words": [key[0] for key in entries if len(key) == 1],
            "languages": list(languages),
            "layouts": "\n".join(layouts),
            "trust": dict(sorted(trust.weights.items())),
        }
        arrays = {
            "child_counts": child_counts,
            "last_words": last_words,
            "pairs": np.frombuffer(pairs, np.uint8).reshape(-1, len(PAIR_FEATURES)).T,
            "occurrences": narrow([counts.occurrences[key] for key in compounds]),
            "score_counts": narrow([len(triples(len(key))) * (key in votes) for key in compounds]),
            "scores": steps.round().clip(-127, 127).astype(np.int8),
            "vote_counts": narrow([len(votes.get(key, ())) for key in compounds]),
            "vote_languages": narrow([languages[language] for language, _, _ in cast]),
            "vote_layouts": narrow([layouts[layout] for _, layout, _ in cast]),
            "vote_repeats": narrow([count for _, _, count in cast]),
        }
        return cls(data, arrays)

    def merge(self, *others: "Table") -> "Table":
        """The table that all their corpora would have given, under this table's trust weights."""
        counts = Counts()
        for table in self, *others:
            table._add_to(counts)
        return Table.from_counts(counts, self.trust)

    def to_bytes(self) -> bytes:
        return FORMAT.pack(self._data, {name: array.copy() for name, array in self._arrays.items()})

    @classmethod
    def from_bytes(cls, content: bytes) -> "Table":
        return FORMAT.unpack(content, cls)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._data, self._arrays)

    @cached_property
    def _layouts(self) -> list[str]:
        return self._data["layouts"].split("\n")

    def _translations(self, compound: int) -> Translations:
        start, end = self._vote_bounds[compound : compound + 2]
        columns = (self._arrays[f"vote_{name}"][start:end].tolist() for name in ("languages", "layouts", "repeats"))
        return {
            (self._data["languages"][language], self._layouts[layout]): count
            for language, layout, count in zip(*columns, strict=True)
        }

    def _add_to(self, counts: Counts) -> None:
        entries = self._trie.entries()
        for pair, key in enumerate(entries[self._first_pair : self._first_compound]):
            start = pair * len(PAIR_FEATURES)
            if any(own := self._pairs[start : start + len(OWN_FEATURES)]):
                counts.add_pair(key, own)
        for compound, key in enumerate(entries[self._first_compound :]):
            if translations := self._translations(compound):
                counts.translations[key].update(translations)
                counts.occurrences[key] += int(self._arrays["occurrences"][compound])

    def _check(self) -> None:
        arrays, votes = self._arrays, self._vote_bounds[-1]
        compounds = len(arrays["last_words"]) - self._first_compound
        expected = dict.fromkeys(("occurrences", "score_counts", "vote_counts"), compounds)
        expected |= dict.fromkeys(("vote_languages", "vote_layouts", "vote_repeats"), votes)
        expected |= {"scores": self._score_bounds[-1], "pairs": len(PAIR_FEATURES)}
        if any(len(arrays[name]) != length for name, length in expected.items()):
            raise ValueError("the arrays do not fit together")


def read_table(path: Path) -> Table:
    return read_model(path, Table.from_bytes)


@cache
def shipped_table() -> Table:
    return read_table(SHIPPED)


def _numbered(names: set[Any]) -> dict[Any, int]:
    return {name: number for number, name in enumerate(sorted(names))}
