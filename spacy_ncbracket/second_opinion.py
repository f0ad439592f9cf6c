"""Putting doubtful compounds to the transformer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from spacy_nominals.transformer.opinion import TRANSFORMER, SecondOpinion
from spacy_nominals.transformer.questions import Lesson, Question

from .features import Words
from .gold import gold_compounds
from .result import PARTS, TABLE, Bracketing
from .trees import MAX_TRAINED_WORDS, Ranking, Tree, all_trees, heads

SHIPPED_ADAPTERS = Path(__file__).parent / "data" / "adapters.zip"
_PHRASES_AT_ONCE = 1024

Place = tuple[str, int, int]
"""A text, and where in it the compound starts and ends."""


def question(words: Words, trees: Iterable[Tree]) -> Question:
    """Capitals mark names, unless every word has one, as in a heading."""
    if not any(word[0].islower() for word in words):
        words = tuple(word.lower() for word in words)
    return Question(tuple(f" {word}" for word in words), tuple(tuple(heads(tree).items()) for tree in trees))


def lesson(words: Words, ranking: Ranking, weight: float = 1.0) -> Lesson:
    trees, shares = all_trees(len(words)), dict(ranking)
    return Lesson(question(words, trees), [shares.get(tree, 0.0) for tree in trees], weight)


def gold_lessons(doc: Doc, spans_key: str, context: int) -> list[Lesson]:
    text, lessons = doc.text, []
    for span, (words, readings) in gold_compounds(doc, spans_key):
        if 3 <= len(words) <= MAX_TRAINED_WORDS:
            bare = lesson(words, [(tree, 1 / len(readings)) for tree in readings])
            lessons.append(bare.within(text, span.start_char, span.end_char, context))
    return lessons


def reconsider(
    opinion: SecondOpinion, results: Sequence[Bracketing], places: Sequence[Place] | None = None
) -> list[Bracketing]:
    """Rank the ranker's doubtful compounds again. An override or a label is never in doubt."""
    doubtful = {
        number: result
        for number, result in enumerate(results)
        if result.source in (TABLE, PARTS) and result.probability < opinion.ask_below
    }
    questions = []
    for number, result in doubtful.items():
        bare = question(result.words, (tree for tree, _ in result.ranking))
        questions.append(bare.within(*places[number], opinion.context) if places else bare)
    answers = opinion.weigh(questions, [[share for _, share in r.ranking] for r in doubtful.values()])
    changed = dict(zip(doubtful, map(_reranked, doubtful.values(), answers), strict=True))
    return [changed.get(number, result) for number, result in enumerate(results)]


def reconsider_phrases(opinion: SecondOpinion, results: Iterator[Bracketing]) -> Iterator[Bracketing]:
    while batch := list(islice(results, _PHRASES_AT_ONCE)):
        yield from reconsider(opinion, batch)


def _reranked(result: Bracketing, probabilities: list[float]) -> Bracketing:
    ranking = sorted(zip(dict(result.ranking), probabilities, strict=True), key=lambda entry: -entry[1])
    best = ranking[0][0]
    equivalent = result.readings if best in result.readings else (best,)
    readings = tuple(tree for tree, _ in ranking if tree in equivalent)
    return replace(result, ranking=ranking, readings=readings, source=TRANSFORMER)
