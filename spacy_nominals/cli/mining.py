"""Lists of what the results hold: every occurrence, counts, and the phrases most worth labelling."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Span
from wcwidth import ljust, wcswidth

from .runner import Annotated
from .task import Finding, Task

CONTEXT_TOKENS = 12
PLACE_COLUMNS = ("probability", "file", "line", "start", "end")


class Occurrence(NamedTuple):
    key: tuple[str, ...]
    cells: tuple[str, ...]
    probability: float
    place: tuple[str, int, int, int]

    def row(self) -> tuple[object, ...]:
        return *self.cells, round(self.probability, 3), *self.place


@dataclass
class Tally:
    first: Occurrence
    count: int = 0
    doubt: float = 0.0
    """The number of errors to expect among the occurrences."""

    def row(self) -> tuple[object, ...]:
        return self.count, *self.first._replace(probability=1 - self.doubt / self.count).row()


def mined(task: Task, shard: list[Annotated]) -> list[Occurrence]:
    return _occurrences(shard, task.mined)


def to_label(task: Task, shard: list[Annotated]) -> list[Occurrence]:
    def with_context(span: Span) -> list[Finding]:
        finding = task.to_label(span)
        context = span.doc[max(0, span.start - CONTEXT_TOKENS) : span.end + CONTEXT_TOKENS]
        return [finding._replace(cells=(*finding.cells, " ".join(context.text.split())))]

    return _occurrences(shard, with_context)


def tally(occurrences: Iterable[Occurrence]) -> list[Tally]:
    """In order of first occurrence."""
    tallies: dict[tuple[str, ...], Tally] = {}
    for occurrence in occurrences:
        entry = tallies.setdefault(occurrence.key, Tally(occurrence))
        entry.count += 1
        entry.doubt += 1 - occurrence.probability
    return list(tallies.values())


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Columns that line up in a terminal, full-width characters included."""
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(wcswidth, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(ljust, line, widths)).rstrip()


def _occurrences(shard: list[Annotated], find: Callable[[Span], Iterable[Finding]]) -> list[Occurrence]:
    return [
        Occurrence(key, cells, probability, (passage.file, passage.line, part.start_char, part.end_char))
        for passage, _, spans in shard
        for span in spans
        for key, cells, part, probability in find(span)
    ]
