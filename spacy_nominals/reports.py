"""Tables and plots for evaluation reports."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import import_extra
from .files import replacing


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


@contextmanager
def plot(path: Path) -> Iterator[Any]:
    """Give Matplotlib axes to draw on, and save the figure to `path`."""
    figure = import_extra("matplotlib.figure", "train").Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=110)
