"""What both components ask of the scorer: which set of arcs between these words is right?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

Arc = tuple[int, int]
"""A modifier and its head, as indices of words."""
_SENTENCE_END = re.compile(r"[.!?][\"')”’]*\s|[。！？][」』）]*|\n\s*\n")
_WHITE_SPACE = re.compile(r"\s+")


class Question(NamedTuple):
    words: tuple[str, ...]
    """The parts of the phrase, with any space before them, so that together they are its text."""
    options: tuple[tuple[Arc, ...], ...]
    before: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return "".join((self.before, *self.words, self.after))

    def within(self, text: str, start: int, end: int, width: int) -> "Question":
        """With up to `width` characters of its sentence on each side. The phrase is `text[start:end]`."""
        first, last = max(0, start - width), end + width
        before, after = _SENTENCE_END.split(text[first:start])[-1], text[end:last]
        if first and len(before) == width:
            before = before.split(" ", 1)[-1]  # The first word may be cut in two.
        if stop := _SENTENCE_END.search(after):
            after = after[: stop.end()]
        elif last < len(text):
            after = after.rsplit(" ", 1)[0]
        return self._replace(before=_WHITE_SPACE.sub(" ", before).strip(), after=_WHITE_SPACE.sub(" ", after).rstrip())


class Lesson(NamedTuple):
    question: Question
    targets: Sequence[float]
    """The probability to learn for each option."""
    weight: float = 1.0

    def within(self, text: str, start: int, end: int, width: int) -> "Lesson":
        return self._replace(question=self.question.within(text, start, end, width))
