"""Learn the trust weights from labelled compounds, by logistic regression on their triples."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import optimize, sparse, special

from spacy_nominals.errors import UserError

from ..labelled import Labelled
from ..trees import Tree, nodes
from .trie import Key
from .trust import Translations, Triple, Trust, features, triples, voices

PENALTY = 5.0
MIN_COMPOUNDS = 3
MAX_WORDS_LEARNED = 5


def joins_left(tree: Tree, triple: Triple) -> bool:
    start, middle, end = triple
    return next(middle <= split for first, split, last in nodes(tree) if first <= start <= split < end <= last)


def learn_trust(labels: Sequence[Labelled], translations: Mapping[Key, Translations]) -> Trust:
    rows: list[dict[str, float]] = []
    priors, targets, weights = [], [], []
    support: Counter[str] = Counter()
    for key, trees in ((label.key, label.readings) for label in labels):
        if len(key) > MAX_WORDS_LEARNED or key not in translations:
            continue
        own = [_row(translations[key], triple) for triple in triples(len(key))]
        support.update(set().union(*own))
        rows += own
        for triple in triples(len(key)):
            priors.append((len(key), triple))
            targets.append(np.mean([joins_left(tree, triple) for tree in trees]))
            weights.append(1 / len(own) ** 0.5)
    names = sorted(name for name, count in support.items() if count >= MIN_COMPOUNDS)
    if not names:
        raise UserError("too few of the labelled compounds have a translation in the aligned files")
    # Each kind of triple has an intercept, which takes up the prior and is then left out.
    columns = {name: column for column, name in enumerate([*names, *sorted(set(priors))])}
    cells = [
        (value, row, columns[name])
        for row, (values, prior) in enumerate(zip(rows, priors, strict=True))
        for name, value in [*values.items(), (prior, 1.0)]
        if name in columns
    ]
    values, *places = zip(*cells, strict=True)
    penalties = np.where(np.arange(len(columns)) < len(names), PENALTY, 0.01)
    fitted = fit_logistic(sparse.csr_array((values, tuple(places))), np.array(targets), np.array(weights), penalties)
    rounded = ((name, round(float(weight), 3)) for name, weight in zip(names, fitted, strict=False))
    return Trust({name: weight for name, weight in rounded if weight})


def fit_logistic(rows: sparse.csr_array, targets: np.ndarray, weights: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        odds = rows @ fitted
        value = weights @ (np.logaddexp(0, odds) - targets * odds) + penalties @ fitted**2 / 2
        return value, rows.T @ (weights * (special.expit(odds) - targets)) + penalties * fitted

    return optimize.minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


def _row(translations: Translations, triple: Triple) -> dict[str, float]:
    row: dict[str, float] = {}
    for (language, layout), voice in voices(translations).items():
        for name in features(language, layout, triple):
            row[name] = row.get(name, 0.0) + voice
    return row
