"""A bracketing's reasons, as plain text."""

from itertools import combinations

import numpy as np

from spacy_nominals.transformer.opinion import TRANSFORMER

from .bracketer import Bracketer
from .crosslingual.table import PAIR_FEATURES
from .folding import fold
from .labelled import LABEL_COLUMNS
from .lexicon import PAIR_COLUMNS
from .pairs import hash_pairs
from .result import LABELLED, OVERRIDE, PARTS, TABLE, Bracketing

_SHOWN_TREES = 5
_MAX_WORDS_FOR_ALL_PAIRS = 5
_SOURCES = {
    OVERRIDE: "your overrides",
    LABELLED: "a labelled compound",
    TABLE: "the ranker, with translations of the whole compound",
    PARTS: "the ranker, from the parts alone: the table lacks this compound",
    TRANSFORMER: "the transformer, as the ranker was in doubt",
}


def explain_bracketing(result: Bracketing, bracketer: Bracketer) -> str:
    lines = [str(result), f"  decided by {_SOURCES.get(result.source, result.source)}"]
    for tree, probability in result.ranking[:_SHOWN_TREES]:
        notes = ["as good"] if tree in result.readings[1:] else []
        if languages := result.evidence.get("trees", {}).get(result.format(tree)):
            notes.append(f"supported by {' '.join(languages)}")
        lines.append(f"  {probability:.2f}  {result.format(tree)}  {'; '.join(notes)}".rstrip())
    if result.source == TRANSFORMER:
        alone = bracketer.bracket(result.words)
        lines.append(f"  the ranker alone: {alone.probability:.2f}  {alone}")
    if result.evidence:
        lines.append("  order of the words in translation:")
        for language, layouts in result.evidence["layouts"].items():
            lines.append(f"    {language}  " + ", ".join(f"{layout} (x{count})" for layout, count in layouts.items()))
    if len(result.words) > 2:
        lines.append("  rough counts for pairs:")
        for a, b in combinations(range(len(result.words)), 2):
            if b == a + 1 or len(result.words) <= _MAX_WORDS_FOR_ALL_PAIRS:
                first, second = result.words[a], result.words[b]
                lines.append(f"    {first} {second}: {_pair_counts((fold(first), fold(second)), bracketer)}")
    return "\n".join(lines)


def _pair_counts(pair: tuple[str, str], bracketer: Bracketer) -> str:
    hashes, ranker = hash_pairs([pair]), bracketer.ranker
    sources = {
        "English": (PAIR_COLUMNS, ranker.lexicon.pairs.log_counts(hashes)[0]),
        "labels": (LABEL_COLUMNS, ranker.memory.pairs.log_counts(hashes)[0]),
        "translations": (PAIR_FEATURES, np.array(bracketer.table.pair_features(*pair))),
    }
    parts = [
        f"{source} ({', '.join(f'{name} {np.expm1(log):.0f}' for name, log in zip(names, logs, strict=True) if log)})"
        for source, (names, logs) in sources.items()
        if logs.any()
    ]
    return "; ".join(parts) or "never seen"
