"""Training sentences tagged by other pipelines, the teachers. A word on which they disagree has no tag."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_nominals.errors import input_error
from spacy_nominals.files import read_jsonl

from ..finder import NOUN_TAGS
from .sentences import Sentence

MAX_SEGMENT_WORDS = 50
# Alone, a term such as "calculator rolls" reads as a clause. After these words it can only be a noun phrase.
_TERM_CARRIER = ("about", "the")


def sample_segments(path: Path, word_limit: int) -> list[str]:
    """English segments of a JSONL corpus, drawn at random up to a number of words."""
    segments = []
    for number, record in read_jsonl(path):
        if not isinstance(record.get("en"), str):
            raise input_error(path, number, 'expected English text under "en"')
        segments.append(record["en"])
    random.Random(0).shuffle(segments)
    sample = []
    for words in map(str.split, segments):
        if 1 < len(words) <= MAX_SEGMENT_WORDS and word_limit > 0:
            sample.append(" ".join(words))
            word_limit -= len(words)
    return sample


def teach(segments: Sequence[str], teachers: Sequence[Language], *, are_terms: bool) -> Iterator[Sentence]:
    """Each segment with the first teacher's tags, where all agree on whether the word is a noun."""
    sentences = [[token.text for token in teachers[0].make_doc(segment)] for segment in segments]
    carried = [are_terms and words[0] != "to" and words[-1] not in ".?!" for words in sentences]
    shown = [
        [*_TERM_CARRIER, words[0].lower() if words[0].istitle() else words[0], *words[1:], "."] if is_term else words
        for words, is_term in zip(sentences, carried, strict=True)
    ]
    opinions = zip(*(_tag_words(teacher, shown) for teacher in teachers), strict=True)
    for words, is_term, tag_lists in zip(sentences, carried, opinions, strict=True):
        tags = [
            votes[0] if len({tag in NOUN_TAGS for tag in votes}) == 1 else "" for votes in zip(*tag_lists, strict=True)
        ]
        yield list(zip(words, tags[len(_TERM_CARRIER) : -1] if is_term else tags, strict=True))


def _tag_words(teacher: Language, sentences: Sequence[list[str]]) -> Iterator[list[str]]:
    docs = (Doc(teacher.vocab, words=words) for words in sentences)
    return ([token.tag_ for token in doc] for doc in teacher.pipe(docs, batch_size=64))
