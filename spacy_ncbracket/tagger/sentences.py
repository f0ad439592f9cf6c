"""Tagged training sentences, and the variants of them that teach headlines, titles and letter case."""

import random
import re
from collections.abc import Iterator, Sequence

from ..finder import NOUN_TAGS

Sentence = list[tuple[str, str]]
"""Words and their tags. An empty tag is unknown, and teaches nothing."""

_AUXILIARIES = {"be", "am", "is", "are", "was", "were", "have", "has", "had", "do", "does", "did"}
_MINOR_TAGS = {"DT", "IN", "CC", "TO", "POS"}
_LETTER_OF_TAG = {
    **dict.fromkeys(NOUN_TAGS, "N"),
    **dict.fromkeys(("VB", "VBP", "VBZ", "VBD"), "V"),
    **dict.fromkeys(("IN", "RP", "TO"), "P"),
    **dict.fromkeys(("DT", "PRP$"), "D"),
    "JJ": "A",
    "CD": "A",
    "HYPH": "-",
    "": "?",
}
_NOUN_PHRASE = re.compile(r"(?<![-?AN])A?N++(?![-?])")
_VERB_PHRASE = re.compile(r"V(?:P?D?A*+N++(?![-?])){1,2}")


def letters(sentence: Sentence) -> str:
    return "".join(_LETTER_OF_TAG.get(tag, "O") for _, tag in sentence)


def recase(sentence: Sentence, chance: random.Random) -> Sentence:
    """The sentence in capitals, in lower case, or in either kind of title case."""
    style = chance.choice(["upper", "lower", "title", "title"])
    if style != "title":
        return [(getattr(word, style)(), tag) for word, tag in sentence]
    kept = chance.choice([_MINOR_TAGS, set()])
    return [(word if tag in kept else _capitalise(word), tag) for word, tag in sentence]


class Headlines:
    """Makes headlines, by joining the noun phrases of real sentences to the verb phrases of others."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.subjects = [phrase for phrase in _matches(_NOUN_PHRASE, sentences) if len(phrase) > 1]
        self.long_subjects = [phrase for phrase in self.subjects if len(phrase) > 2] or self.subjects
        predicates = [
            [(word, tag) for word, tag in phrase if _LETTER_OF_TAG[tag] != "D"]
            for phrase in _matches(_VERB_PHRASE, sentences)
            if phrase[0][0].islower() and phrase[0][0].isalpha() and phrase[0][0] not in _AUXILIARIES
        ]
        self.after_singular = [phrase for phrase in predicates if phrase[0][1] in ("VBZ", "VBD")]
        self.after_plural = [
            [(phrase[0][0], "VBP"), *phrase[1:]] for phrase in predicates if phrase[0][1] in ("VB", "VBP")
        ]

    def draw(self, count: int, chance: random.Random) -> Iterator[Sentence]:
        """Some have no verb, so that a title is not taken to need one."""
        for _ in range(count if self.subjects else 0):
            has_verb = chance.random() < 0.6
            headline = chance.choice(self.subjects if has_verb and chance.random() < 0.7 else self.long_subjects)
            predicates = self.after_plural if headline[-1][1].endswith("S") else self.after_singular
            if has_verb and predicates:
                headline = headline + chance.choice(predicates)
            if chance.random() < 0.7:
                yield recase(headline, chance)
            else:
                yield [(_capitalise(headline[0][0]), headline[0][1]), *headline[1:]]


def _matches(pattern: re.Pattern[str], sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        for match in pattern.finditer(letters(sentence)):
            yield sentence[match.start() : match.end()]


def _capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]
