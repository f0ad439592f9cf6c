"""Find the compounds of a tagged English Doc. docs/finding-compounds.md gives the policy.

Each token becomes one letter, and a regular expression picks the few stretches that deserve a closer look.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from spacy.attrs import IS_SPACE, ORTH, POS, SPACY, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from .trees import MAX_WORDS

NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS")
DOUBTFUL_TAG = "XX"
"""A word that may or may not be a noun. A run beside it has no known end, and gives nothing."""

_NOUN, _ADJECTIVE, _OTHER, _DOUBTFUL, _JOINER, _SPACE = "NAO?-_"
_KIND_OF_TAG = {
    get_string_id(tag): kind
    for kind, tags in {_NOUN: NOUN_TAGS, _ADJECTIVE: ("JJ", "JJR", "JJS"), _DOUBTFUL: [DOUBTFUL_TAG]}.items()
    for tag in tags
}
_KIND_OF_POS = {int(POS_IDS[pos]): kind for pos, kind in {"NOUN": _NOUN, "PROPN": _NOUN, "ADJ": _ADJECTIVE}.items()}
# Nouns that Penn tags call adjectives before another noun: human rights, plastic bottle.
_ATTRIBUTIVE_NOUNS = {
    get_string_id(spell(noun))
    for noun in ("human", "plastic", "metal", "rubber", "silver", "gold", "bronze", "ceramic", "marble")
    for spell in (str.lower, str.title, str.upper)
}
_NOUN_IF_ATTRIBUTIVE = "M"
_ATTRIBUTIVE = re.compile(f"{_NOUN_IF_ATTRIBUTIVE}(?={_SPACE}*+[{_NOUN}{_NOUN_IF_ATTRIBUTIVE}])")
_JOINERS = {get_string_id(mark) for mark in "-‐‑–/"}
_WORD = re.compile(r"[^-_](?:-[^-_])*+")
# Taggers call symbols, addresses and scraps of markup nouns.
_SPELLED_AS_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_](?:[^\W_]|[-‐‑–/.&'’\u00ad\u0300-\u036f])*+[+#®™]*")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")

_PARTICLES = {"up", "down", "in", "out", "on", "off", "over", "back"}
# Penn tags make nouns of these.
_PRONOUNS = {first + last for first in ("any", "every", "no", "some") for last in ("body", "one", "thing")}
_TITLES = {"mr", "mrs", "ms", "messrs", "dr", "madam", "sir", "president", "minister", "commissioner"}
_SET_PHRASES = {"of course", "for example", "for instance", "in fact", "in addition", "in mind"}
_SET_PHRASES |= {"the way", "this way", "that way"}
_RELATIVE_DAYS = {"yesterday", "today", "tomorrow", "tonight"}
_WEEKDAYS = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
_DAY_PARTS = {"morning", "afternoon", "evening", "night"}
_PERIODS = {"day", "week", "weekend", "month", "year", *_WEEKDAYS, *_DAY_PARTS}
_POINTERS_IN_TIME = {"last", "next", "this", "every", "each"}
_MODIFIER_RELATIONS = {"compound", "nmod", "amod", "nn", "nummod"}


class _Word(NamedTuple):
    span: Span
    text: str
    kind: str


def find_compounds(doc: Doc, *, adjectives: bool = False, min_words: int = 3) -> list[list[Span]]:
    """The maximal runs of nouns that have `min_words` words or more, in order, with one Span for each word.

    `adjectives` adds the adjectives before two or more nouns, or before one if `min_words` is 2.
    """
    kinds = _token_kinds(doc)
    min_nouns = 2 if min_words > 2 else 1
    compounds = []
    for stretch in _stretch_pattern(adjectives, min_words).finditer(kinds):
        words = [_read_word(doc, word) for word in _WORD.finditer(kinds, *stretch.span())]
        for phrase in _phrases(words):
            for run in re.finditer(r"(A*+)(N*+)", "".join(word.kind for word in phrase)):
                found = phrase[run.start(1 if adjectives else 2) : run.end()]
                if len(run[2]) >= min_nouns and min_words <= len(found) <= MAX_WORDS and _is_sound(found, kinds):
                    compounds.append([word.span for word in found])
    return compounds


def ends_paragraph(space: str) -> bool:
    """Whether white space holds a blank line, a page break, or a tab between the cells of a row."""
    breaks = len(_LINE_BREAK.findall(space))
    return breaks > 1 or "\f" in space or "\u2029" in space or (not breaks and "\t" in space)


def _token_kinds(doc: Doc) -> str:
    kinds = []
    spaced_before = True
    columns = doc.to_array([TAG, POS, ORTH, IS_SPACE, SPACY]).T
    for tag, pos, orth, is_space, spaced in zip(*(column.data for column in columns), strict=True):
        if is_space:
            kinds.append(_SPACE)
        elif orth in _JOINERS:
            kinds.append(_OTHER if spaced or spaced_before else _JOINER)
        else:
            kind = _KIND_OF_TAG.get(tag) or _KIND_OF_POS.get(pos, _OTHER)
            kinds.append(_NOUN_IF_ATTRIBUTIVE if kind == _ADJECTIVE and orth in _ATTRIBUTIVE_NOUNS else kind)
        spaced_before = spaced or is_space
    return _ATTRIBUTIVE.sub(_NOUN, "".join(kinds)).replace(_NOUN_IF_ATTRIBUTIVE, _ADJECTIVE)


@cache
def _stretch_pattern(adjectives: bool, min_words: int) -> re.Pattern[str]:
    word = rf"(?:[^-_](?:-[^-_])++|[{_NOUN}{_ADJECTIVE * adjectives}])"
    return re.compile(rf"(?<![^-_]-){word}(?:_*+{word}){{{max(min_words - 1, 0)},}}+")


def _read_word(doc: Doc, match: re.Match[str]) -> _Word:
    span = doc[match.start() : match.end()]
    text, kind = span.text, match[0][-1]
    if len(span) > 1 and kind != _NOUN:
        # "follow-up" is a noun, and "state-owned" or "built-in" serves as an adjective.
        is_phrasal = len(span) == 3 and span[-1].lower_ in _PARTICLES and span[0].tag_ not in ("VBN", "JJ")
        kind = _NOUN if is_phrasal else _ADJECTIVE
    return _Word(
        span,
        text.lower(),
        kind if _SPELLED_AS_WORD.fullmatch(text) and text.lower() not in _PRONOUNS else _OTHER,
    )


def _phrases(words: list[_Word]) -> Iterator[list[_Word]]:
    """Split a stretch wherever adverbials, a name, the layout or the host's parse show that a phrase ends."""
    doc = words[0].span.doc
    gaps = [
        doc[left.span.end : right.span.start].text if left.span.end < right.span.start else ""
        for left, right in pairwise(words)
    ]
    ends = _layout_ends(words, gaps)
    # Parsers attach white space at random and start sentences at it.
    if not any(gaps):
        ends |= _parse_ends(words)
    for index in _adverbials(words):
        ends |= {index, index + 1}
    for start, end in pairwise(sorted({0, *ends, len(words)})):
        name = start + _name_starts(words[start:end])
        yield words[start:name]
        yield words[name:end]


def _layout_ends(words: list[_Word], gaps: list[str]) -> set[int]:
    ends = {index for index, gap in enumerate(gaps, 1) if ends_paragraph(gap)}
    wraps = {index for index, gap in enumerate(gaps, 1) if _LINE_BREAK.search(gap)} - ends
    for index in wraps:
        # A line of a few nouns is an item of a list, and a capital after lower case starts something new.
        is_list = any(index + distance in wraps for distance in (-4, -3, -2, -1, 1, 2, 3, 4))
        if is_list or (words[index - 1].span.text.islower() and words[index].span.text.istitle()):
            ends.add(index)
    return ends


def _parse_ends(words: list[_Word]) -> set[int]:
    """The gaps that no arc of the stretch crosses. Which word modifies which is not taken from the parse."""
    tokens = words[0].span.doc[words[0].span.start : words[-1].span.end]
    if not all(token.dep for token in tokens):
        return set()
    reach = {token.i: token.i for token in tokens}
    for token in tokens:
        first, last = sorted((token.i, token.head.i))
        if first in reach and (last in reach or token.dep_ in _MODIFIER_RELATIONS):
            reach[first] = max(reach[first], last)
    ends, furthest = set(), tokens.start
    for index, word in enumerate(words):
        if furthest < word.span.start:
            ends.add(index)
        furthest = max(furthest, *(reach[token.i] for token in word.span))
    return ends


def _adverbials(words: list[_Word]) -> Iterator[int]:
    """The nouns of "of course", "yesterday afternoon", "last week", "on Monday" or a final "Monday"."""
    texts = [word.text for word in words]
    first = words[0].span
    before = first.doc[first.start - 1].lower_ if first.start else ""
    in_adverbial = False
    for index, text in enumerate(texts):
        in_adverbial = (
            text in _RELATIVE_DAYS
            or f"{before} {text}" in _SET_PHRASES
            or (index == 0 and text.endswith("s") and text[:-1] in _PERIODS)
            or (text in _DAY_PARTS and in_adverbial)
            or (text in _PERIODS and before in _POINTERS_IN_TIME)
            or (text in _WEEKDAYS and (before == "on" or _DAY_PARTS.issuperset(texts[index + 1 : index + 3])))
        )
        if in_adverbial:
            yield index
        before = text


def _name_starts(phrase: list[_Word]) -> int:
    """Where a name in apposition starts, as in "the oil tanker Prestige"; else the phrase's length."""
    start = len(phrase)
    while start and phrase[start - 1].span.text.istitle() and phrase[start - 1].span[-1].tag_ != "NN":
        start -= 1
    follows_noun = start and phrase[start - 1].kind == _NOUN and phrase[start - 1].span.text.islower()
    # The letter of "vitamin C" is no name.
    return start if follows_noun and not phrase[-1].span.text.isupper() else len(phrase)


def _is_sound(run: list[_Word], kinds: str) -> bool:
    """Whether the run has clear ends, and is not a person with a title."""
    start, end = run[0].span.start, run[-1].span.end
    is_person = run[-1].span.text.istitle() and any(
        word.text.removesuffix(".") in _TITLES and word.span.text.istitle() for word in run[:-1]
    )
    return not is_person and _DOUBTFUL not in kinds[max(start - 1, 0) : end + 1]
