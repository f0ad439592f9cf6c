"""From the layouts of one compound to a ranking of its trees, and to evidence that a person can read."""

from collections.abc import Sequence
from typing import Any

from ..trees import all_trees, format_tree
from .layouts import positions
from .systems import Ranking, Votes, fast, system_named, top_trees
from .trust import Translations, language_counts


def votes(translations: Translations, length: int) -> Votes:
    """Each language has one vote, which its translations share."""
    counts = language_counts(translations)
    return [(positions(layout, length), count / counts[language]) for (language, layout), count in translations.items()]


def rank(translations: Translations, length: int, system: str) -> Ranking:
    return system_named(system)(length, votes(translations, length))


def evidence(translations: Translations, words: Sequence[str]) -> dict[str, Any]:
    """A language supports the trees that are valid in most of its translations, unless all trees tie."""
    layouts: dict[str, dict[str, int]] = {}
    for (language, layout), count in translations.items():
        layouts.setdefault(language, {})[layout] = count
    support: dict[str, list[str]] = {}
    for language, counts in layouts.items():
        best = top_trees(fast(len(words), [(positions(layout, len(words)), n) for layout, n in counts.items()]))
        for tree in best if len(best) < len(all_trees(len(words))) else ():
            support.setdefault(format_tree(tree, words), []).append(language)
    trees = dict(sorted(support.items(), key=lambda item: -len(item[1])))
    return {"trees": trees, "layouts": layouts} if layouts else {}
