"""What the rules see of a phrase: the normal forms of its two head nouns and its adjective."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from .words import Word

N1, N2, OTHER = "N1", "N2", "OTHER"
# Suffixes that leave the sense of a noun alone.
TRANSPARENT_SUFFIXES = frozenset(["等", "ら", "共"])
NAME_TAGS = (
    ("名詞-固有名詞-人名", "person"),
    ("名詞-固有名詞-地名", "place"),
    ("名詞-固有名詞", "name"),
    ("名詞-数詞", "number"),
    ("接尾辞-名詞的-助数詞", "number"),
    ("代名詞", "pronoun"),
    ("副詞", "adverb"),
    ("形状詞", "adverb"),
    ("名詞-普通名詞-副詞可能", "adverbial"),
    ("接尾辞-名詞的-副詞可能", "adverbial"),
    ("名詞-普通名詞-サ変", "verbal"),
)
MODIFIER_KINDS = (("いイな連", "adjective"), ("た", "past"), ("用無る", "verb"), ("の", "genitive"))


class Term(NamedTuple):
    """A noun sequence or an adjective, from the most to the least specific form."""

    compound: str
    """The head with the word before it: 使い勝手."""
    head: str
    """The last noun with its suffixes (安全性), or an adjective's whole stem (積極的)."""
    ending: str
    """The very last word: 性, 的."""
    sort: str
    """What the tags tell: "person", "number", "quoted", "i", "na" and so on."""
    modifier: str = "none"
    """What narrows a noun down already. 雰囲気の良い店 is N1, but 落ち着いた雰囲気の素敵な店 is N2."""


class Phrase(NamedTuple):
    n1: Term
    adj: Term
    n2: Term


def word_facts(phrase: Phrase) -> dict[str, str]:
    """All that the paper's rules know of a phrase."""
    return {"N1": phrase.n1.head, "A": phrase.adj.head, "N2": phrase.n2.head}


def parse_label(text: str) -> str:
    label = unicodedata.normalize("NFKC", text).strip().upper()
    if label not in (N1, N2, OTHER):
        raise ValueError(f"the label must be N1, N2 or OTHER, not {text!r}")
    return label


def noun_term(words: Sequence[Word], before: Word | None = None) -> Term:
    quoted = words[-1].kind == "」"
    words = words[1:-1] if quoted else words
    if len(words) > 1 and words[-1].norm in TRANSPARENT_SUFFIXES:
        words = words[:-1]
    start = len(words) - 1
    while start and (words[start].kind in "尾的様た" or words[start - 1].kind == "た"):
        start -= 1
    sort = next((sort for prefix, sort in NAME_TAGS if words[-1].tag.startswith(prefix)), "common")
    if len(words) > 1 and words[-2].kind == "数" and words[-1].tag.endswith(("助数詞", "助数詞可能")):
        sort = "number"
    forms = [_form(word) for word in words]
    compound, head = "".join(forms[max(0, start - 1) :]), "".join(forms[start:])
    # After a verb, 方 is a way of doing something, not a person.
    ending = "方法" if forms[-1] == "方" and len(words) > 1 and words[-2].kind == "動" else forms[-1]
    return Term(compound, head, ending, "quoted" if quoted else sort, _modifier(words[:start], before))


def adjective_term(words: Sequence[Word]) -> Term:
    words = words[:-1] if words[-1].kind == "様" else words
    stem = "".join(map(_form, words[:-1])) + words[-1].norm
    sort = "i" if words[-1].tag.startswith(("形容詞", "接尾辞-形容詞的")) else "na"
    return Term(stem, stem, words[-1].norm, sort)


def _form(word: Word) -> str:
    """Numbers are all alike, and the normal form of a stem (使い, 長) would be another word (使う, 長い)."""
    return "0" if word.kind == "数" else word.text if word.kind in "動幹" else word.norm


def _modifier(inside: Sequence[Word], before: Word | None) -> str:
    if any(word.kind == "数" for word in inside):
        return "number"
    if inside:
        return "name" if "固有名詞" in inside[-1].tag else "noun"
    if before is None:
        return "none"
    if before.tag == "連体詞" and before.kind != "連":
        return "determiner"
    return next((name for kinds, name in MODIFIER_KINDS if before.kind in kinds), "none")
