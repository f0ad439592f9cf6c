"""From lessons to adapters: train the network, then weigh it against the fast model on held-out phrases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ..reports import markdown_table
from ..stats import calibration_error, paired_p_value, proportion
from .adapters import Adapters
from .opinion import SecondOpinion
from .questions import Lesson

_PREFIX = 5


class Trial(NamedTuple):
    """A lesson, in its sentence if it has one, that neither the encoder nor the fast model has learnt."""

    lesson: Lesson
    fast: np.ndarray
    """The fast model's probability for each option."""
    groups: Sequence[str]
    """The rows of the report that it counts in."""


def train(opinion: SecondOpinion, lessons: Sequence[Lesson], epochs: int, sentences: Iterable[str]) -> Adapters:
    """Only the last epoch reads the sentences, which take several times as long as bare phrases."""
    from .fitting import fit

    fit(opinion.learner(), [*[lessons] * (epochs - 1), in_sentences(lessons, sentences, opinion.context)])
    return opinion.adapters


def in_sentences(lessons: Sequence[Lesson], sentences: Iterable[str], width: int) -> list[Lesson]:
    """Each lesson in the first sentence that holds its phrase, or bare."""
    placed = list(lessons)
    waiting: dict[str, dict[int, str]] = defaultdict(dict)
    for number, lesson in enumerate(lessons):
        waiting[lesson.question.text[:_PREFIX]][number] = lesson.question.text
    for sentence in sentences:
        text = f" {sentence} "
        for start in range(len(text)):
            if phrases := waiting.get(text[start : start + _PREFIX]):
                for number in [number for number in phrases if _stands_at(text, start, phrases[number])]:
                    placed[number] = lessons[number].within(text, start, start + len(phrases.pop(number)), width)
    return placed


def weigh(opinion: SecondOpinion, trials: Sequence[Trial]) -> tuple[Adapters, str]:
    """The adapters with fitted weights, and a table of how each part does on the trials."""
    questions = [trial.lesson.question for trial in trials]
    own = opinion.own_scores(questions)
    bare = opinion.own_scores([question._replace(before="", after="") for question in questions])
    adapters = fit_weights(opinion.adapters, trials, own, opinion.ask_below)

    def both(scores: Sequence[np.ndarray]) -> list[np.ndarray]:
        return [
            adapters.combine(row, trial.fast) if trial.fast.max() < opinion.ask_below else trial.fast
            for row, trial in zip(scores, trials, strict=True)
        ]

    systems = {
        "fast model": [trial.fast for trial in trials],
        "encoder alone": list(map(np.exp, own)),
        "both, no sentence": both(bare),
        "both": both(own),
    }
    weights = f"Weights: encoder {adapters.own_weight}, fast model {adapters.fast_weight}."
    return adapters, f"{_table(trials, systems, opinion.ask_below)}\n\n{weights}"


def fit_weights(adapters: Adapters, trials: Sequence[Trial], own: Sequence[np.ndarray], ask_below: float) -> Adapters:
    """The two weights under which the doubtful trials' labels are most likely, which also calibrates them."""
    asked = [(trial, scores) for trial, scores in zip(trials, own, strict=True) if trial.fast.max() < ask_below]

    def weighted(weights: np.ndarray) -> Adapters:
        return replace(adapters, own_weight=float(weights[0]), fast_weight=float(weights[1]))

    def loss(weights: np.ndarray) -> float:
        combine = weighted(weights).combine
        likelihoods = (np.log(combine(scores, trial.fast)) @ trial.lesson.targets for trial, scores in asked)
        return -sum(likelihoods) / max(1, len(asked))

    return weighted(minimize(loss, [0.5, 0.5], bounds=[(0, 2)] * 2).x.round(3))


def _stands_at(text: str, start: int, phrase: str) -> bool:
    following = text[start + len(phrase) : start + len(phrase) + 1]
    return text.startswith(phrase, start) and not (following.isascii() and following.isalnum())


def _table(trials: Sequence[Trial], systems: dict[str, list[np.ndarray]], ask_below: float) -> str:
    """The p value compares the first system with the last, whose calibration is given."""
    rows = []
    for group in sorted({group for trial in trials for group in trial.groups}):
        members = [number for number, trial in enumerate(trials) if group in trial.groups]
        answers = [[shares[number] for number in members] for shares in systems.values()]
        right = [
            [
                trials[number].lesson.targets[int(shares.argmax())] > 0
                for number, shares in zip(members, given, strict=True)
            ]
            for given in answers
        ]
        asked = np.mean([shares.max() < ask_below for shares in answers[0]])
        error = calibration_error([shares.max() for shares in answers[-1]], right[-1])
        p_value = paired_p_value(right[0], right[-1])
        rows.append([group, len(members), f"{asked:.0%}", *map(proportion, right), f"{p_value:.3f}", f"{error:.3f}"])
    return markdown_table(["held out", "n", "asked", *systems, "p", "calibration error"], rows)
