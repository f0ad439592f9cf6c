"""From the words of a compound to its ranked trees: the ranker, the table and the user's own word, together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from spacy_nominals.errors import UserError

from .chart import MAX_RANKED, best_trees, normalised, softmax
from .crosslingual.systems import SYSTEMS, top_trees
from .crosslingual.table import Table, shipped_table
from .crosslingual.trie import Key
from .features import Words, long_arcs
from .folding import fold
from .overrides import Overrides
from .ranker import ATTACH, EITHER, Ranker, shipped_ranker
from .result import LABELLED, OVERRIDE, PARTS, TABLE, Bracketing
from .trees import MAX_WORDS, Node, Ranking, Readings, heads, left_branching, nodes

RANKER = "ranker"
METHODS = (RANKER, *SYSTEMS)
LABEL_SHARE = 0.6
"""The probability that a remembered label takes for its trees. More than half, so that the label decides."""
_LEAST_PLAUSIBLE = 0.03
_TERM_SCORE = 200.0
"""More than the network ever gives."""
_EDGE_MARKS = "\"'“”‘’(),;:!?®™"
"""Typed titles and queries leave these on their words. A full stop may belong to one, as in "U.S."."""
_ARCS_AT_ONCE = 4096
_PHRASES_AT_ONCE = 1024

Phrase = str | Sequence[str]


@dataclass(frozen=True)
class Bracketer:
    """Without a ranker or a table of its own it uses the shipped one, which loads on first use."""

    method: str = RANKER
    overrides: Overrides = field(default_factory=Overrides)
    own_ranker: Ranker | None = None
    own_table: Table | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UserError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}")

    @property
    def ranker(self) -> Ranker:
        return self.own_ranker or shipped_ranker()

    @property
    def table(self) -> Table:
        return self.own_table or shipped_table()

    def bracket(self, phrase: Phrase) -> Bracketing:
        """Bracket a string, which is split at white space, or a list of words."""
        return self._bracket_same_length([split_phrase(phrase)])[0]

    def bracket_many(self, phrases: Iterable[Phrase]) -> Iterator[Bracketing]:
        """As `bracket` on each phrase, and faster."""
        if isinstance(phrases, str):
            raise UserError("bracket_many takes several phrases; for one, use bracket")
        compounds = map(split_phrase, phrases)
        while batch := list(islice(compounds, _PHRASES_AT_ONCE)):
            by_length = defaultdict(list)
            for words in dict.fromkeys(batch):
                by_length[len(words)].append(words)
            results: dict[Words, Bracketing] = {}
            for length, group in by_length.items():
                size = _ARCS_AT_ONCE // max(1, len(long_arcs(length)))
                for start in range(0, len(group), size):
                    part = group[start : start + size]
                    results.update(zip(part, self._bracket_same_length(part), strict=True))
            yield from map(results.__getitem__, batch)

    def _bracket_same_length(self, compounds: list[Words]) -> list[Bracketing]:
        if len(compounds[0]) < 3:
            tree = left_branching(len(compounds[0]))
            return [Bracketing(words, [(tree, 1.0)], (tree,), PARTS, {}) for words in compounds]
        bare = [tuple(word.strip(_EDGE_MARKS) or word for word in words) for words in compounds]
        scores = self.ranker.score_arcs(bare, self.table).tolist()
        return list(map(self._decide, compounds, (tuple(map(fold, words)) for words in bare), scores))

    def _decide(self, words: Words, key: Key, arc_scores: list[list[float]]) -> Bracketing:
        evidence = self.table.evidence(key, words)
        if readings := self.overrides.readings(key):
            return Bracketing(words, [(tree, 1 / len(readings)) for tree in readings], readings, OVERRIDE, evidence)
        terms = self.overrides.terms_in(key)
        if self.method != RANKER and not terms and (voted := self.table.rank(key, self.method)):
            ranking = _vote_shares(voted[:MAX_RANKED])
            return Bracketing(words, ranking, tuple(top_trees(ranking)), self.method, evidence)
        ranking = self._rank(key, arc_scores, terms)
        if not terms and (readings := self.ranker.memory.readings(key)):
            return Bracketing(words, _with_label(ranking, readings), readings, LABELLED, evidence)
        source = OVERRIDE if terms else TABLE if evidence else PARTS
        return Bracketing(words, ranking, _equivalents(ranking, arc_scores, len(key)), source, evidence)

    def _rank(self, key: Key, arc_scores: list[list[float]], terms: set[tuple[int, int]]) -> Ranking:
        arcs, votes = long_arcs(len(key)), self.table.node_scores(key)
        vote_weight = self.ranker.network.vote_weight.item()

        def node_score(node: Node) -> float:
            first, split, last = node
            score = arc_scores[arcs[split, last]][ATTACH] if last > split + 1 else 0.0
            if votes:
                score += vote_weight * votes.get(node, 0.0)
            return score + _TERM_SCORE if (first, last) in terms else score

        scored = best_trees(len(key), node_score)
        if terms:
            kept = [sum((first, last) in terms for first, _, last in nodes(tree)) for tree, _ in scored]
            scored = [entry for entry, count in zip(scored, kept, strict=True) if count == kept[0]]
        return softmax(scored)


def split_phrase(phrase: Phrase) -> Words:
    words = tuple(phrase.split() if isinstance(phrase, str) else phrase)
    if not isinstance(phrase, str) and not all(isinstance(word, str) and word.strip() for word in words):
        raise UserError("each word of a compound must be a string that is not empty")
    if not 1 <= len(words) <= MAX_WORDS:
        raise UserError(f"a compound has 1 to {MAX_WORDS} words, not {len(words)}")
    return words


def _vote_shares(voted: Ranking) -> Ranking:
    """A system's scores as shares. Where all are 0, the trees tie."""
    return normalised(voted if voted[0][1] > 0 else [(tree, 1.0) for tree, _ in voted])


def _with_label(ranking: Ranking, readings: Readings) -> Ranking:
    shares = dict.fromkeys(readings, 0.0) | {tree: (1 - LABEL_SHARE) * share for tree, share in ranking}
    accepted = sum(shares[tree] for tree in readings)
    # The labelled trees keep the label's order, so the best tree is always the label's first.
    for tree, weight in normalised([(tree, 0.8**rank) for rank, tree in enumerate(readings)]):
        shares[tree] = (LABEL_SHARE + accepted) * weight
    return sorted(shares.items(), key=lambda item: (item[0] == readings[0], item[1]), reverse=True)


def _equivalents(ranking: Ranking, arc_scores: list[list[float]], length: int) -> Readings:
    """The best tree, and the plausible ones that differ from it only where either head is as good."""
    if all(scores[EITHER] <= 0 for scores in arc_scores):
        return (ranking[0][0],)
    arcs, best = long_arcs(length), heads(ranking[0][0])
    return tuple(
        tree
        for tree, probability in ranking
        if probability >= min(_LEAST_PLAUSIBLE, ranking[0][1])
        and all(
            head == best[word] or arc_scores[arcs[word, max(head, best[word])]][EITHER] > 0
            for word, head in heads(tree).items()
        )
    )
