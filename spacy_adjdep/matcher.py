"""Finds `N1 の Adj N2` in a sequence of words. `kinds` explains the characters of the grammar."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .words import Word

# These bounds, in words, keep matching linear in the text.
MAX_NOUN_WORDS = 12
MAX_QUOTE_WORDS = 24

_GAP = "_{0,4}(?:¶_{0,4})?"
_ADVERBS = f"(?:(?:度に?|副に?|状に|[名時可]的に){_GAP}){{0,2}}"
_I_STEM = "(?:頭?[名可]?[{0}]|頭?[名可状時代幹]?[名可尾動]?[名可状時代尾幹動][{1}])"
_NA_STEM = "頭?(?:[名可状]{0,2}頭?[状可]|[名可状時数頭尾]{0,3}[名可状時代尾]的|度|[幹状]様)"
_ATTRIBUTIVE = "|".join(
    [
        f"(?P<negated>{_I_STEM.format('く', 'ク')})は?(?:無|莫た)",
        f"(?P<past>{_I_STEM.format('か莫', 'カ')})た",
        f"(?P<plain>{_I_STEM.format('い無', 'イ')}|連)",
        f"(?P<na>{_NA_STEM})(?:[なる]|だた|では?(?:無|莫た))",
        "(?P<excess>[幹状])過",
        "(?P<noun>頭?[名副]尾?)な",
    ]
)
_CONJUNCTIVE = f"(?P<i>{_I_STEM.format('く', 'ク')})(?:て、?)?|(?P<na>頭?(?:状|可|[名可]的))で、?"
_ADJECTIVE = re.compile(f"{_ADVERBS}(?P<whole>{_ATTRIBUTIVE})")
_JOINED_ADJECTIVE = re.compile(f"{_ADVERBS}(?P<whole>{_CONJUNCTIVE})")
_PREDICATE = re.compile(f"{_ADVERBS}(?P<whole>(?P<i>く)(?=[、て])|(?P<na>状|可)[用で])")
_SPACE = re.compile(_GAP)
_PAUSE = re.compile(f"、?{_GAP}")

_INSIDE_QUOTE = f"[^「」¶]{{1,{MAX_QUOTE_WORDS}}}"
_BEFORE_PARTICLE = "(?![^のはx])"
_N2 = re.compile(
    f"""「{_INSIDE_QUOTE}」 | 代尾{{0,2}}
    | [名時数可状頭動幹] (?:[名時数可状頭尾的動幹様] | ・(?=名)){{0,{MAX_NOUN_WORDS - 2}}}
      (?:[名時数可尾様式] | 的(?![なにだで]) | (?<=[動名])動{_BEFORE_PARTICLE})
    | [名時数可尾式] | [状度動]{_BEFORE_PARTICLE}
    """,
    re.VERBOSE,
)
# N1 is matched leftwards from の, so this pattern reads backwards. It passes over a remark in brackets.
_N1 = re.compile(
    f"""_{{0,4}} (?:）[^（）¶]{{1,{MAX_QUOTE_WORDS}}}（)?
    (?P<noun> 」{_INSIDE_QUOTE}「 | [副度代く頭]
    | [名時数可状尾的様式動]
      (?:[名時数可状頭尾的幹] | (?<=[尾可])動 | (?<=名)・(?=名)){{0,{MAX_NOUN_WORDS - 1}}}
      (?:(?<=尾)代)?
    )""",
    re.VERBOSE,
)
_LOOK_BACK = 2 * MAX_QUOTE_WORDS + 8
_FOLLOWING_NOUN = re.compile(f"の(?P<noun>{_N2.pattern})(?![なだ的])", re.VERBOSE)
_CANDIDATE = re.compile("の(?=[^の]{0,24}?[いイ無莫かカ連なだ過])")
# After these, な is the copula of a noun (学生なわけ), not an adjective's ending.
FORMAL_NOUNS = frozenset(["訳", "筈", "為", "事", "物", "場合", "所", "時", "上", "分", "故", "所為"])
# With these, らしい makes an adjective: "manly", "springlike".
TYPICAL_NOUNS = frozenset(["男", "女", "男性", "女性", "人間", "子供", "大人", "自分", *"春夏秋冬"])
MAX_ADJECTIVES = 4
# Common words that the dictionary has only in pieces, and the kinds that make them whole.
SPLIT_WORDS = {"見た目": "頭頭名"} | dict.fromkeys(["思いがけない", "くだらない", "つまらない", "たまらない"], "動イ")
_MAYBE_SPLIT = re.compile("動た[名尾]|(?<=の)[用動]用")


class Adjective(NamedTuple):
    whole: slice
    """With its ending, without an adverb."""
    stem: slice


class Match(NamedTuple):
    """Positions in the sequence of words."""

    n1: slice
    joined: list[Adjective]
    """The first adjective, and those that く or で joins to it. They describe the same noun."""
    further: list[Adjective]
    """Adjectives after those (波の少ない穏やかな海), which の does not reach."""
    n2: slice
    n3: slice | None
    """The noun of a following `の N3`."""


def kinds_of(words: Sequence[Word]) -> str:
    def mended(found: re.Match[str]) -> str:
        kinds = SPLIT_WORDS.get("".join(word.text for word in words[slice(*found.span())]), "")
        return kinds if len(kinds) == len(found[0]) else found[0]

    return _MAYBE_SPLIT.sub(mended, "".join([word.kind for word in words]))


def find_matches(words: Sequence[Word]) -> Iterator[Match]:
    kinds = kinds_of(words)
    for candidate in _CANDIDATE.finditer(kinds):
        particle = candidate.start()
        if (right := _right_side(kinds, particle + 1)) and (n1 := noun_before(kinds, particle)):
            following = _FOLLOWING_NOUN.match(kinds, right[-1].stop)
            match = Match(n1, *right, slice(*following.span("noun")) if following else None)
            if not _is_lookalike(match, words):
                yield match


def noun_before(kinds: str, particle: int) -> slice | None:
    found = _N1.match(kinds[max(0, particle - _LOOK_BACK) : particle][::-1])
    return slice(particle - found.end("noun"), particle - found.start("noun")) if found else None


def noun_after(kinds: str, start: int) -> slice | None:
    found = _N2.match(kinds, _skip(_SPACE, kinds, start))
    return slice(*found.span()) if found else None


def adjective_at(kinds: str, start: int, *, predicate: bool = False) -> Adjective | None:
    """An adjective in a form that can stand before a noun, or, as a `predicate`, in any form."""
    found = _ADJECTIVE.match(kinds, start) or (_PREDICATE.match(kinds, start) if predicate else None)
    return _adjective(found) if found else None


def _right_side(kinds: str, start: int) -> tuple[list[Adjective], list[Adjective], slice] | None:
    adjectives: list[Adjective] = []
    complete: list[Adjective] = []
    joined_count = 0
    end = start
    while len(adjectives) < MAX_ADJECTIVES:
        position = _skip(_PAUSE if joined_count else _SPACE, kinds, end)
        attributive = _ADJECTIVE.match(kinds, position)
        found = attributive or _JOINED_ADJECTIVE.match(kinds, position)
        if not found:
            break
        adjectives.append(_adjective(found))
        end = found.end()
        if attributive:
            joined_count = joined_count or len(adjectives)
            complete = adjectives[:]
    if not joined_count:
        return None
    # The last adjectives may turn out to be N2 itself: 日本の古い都市なので.
    for count in range(len(complete), joined_count - 1, -1):
        if n2 := noun_after(kinds, complete[count - 1].whole.stop):
            return complete[:joined_count], complete[joined_count:count], n2
    return None


def _skip(pattern: re.Pattern[str], kinds: str, position: int) -> int:
    found = pattern.match(kinds, position)
    return found.end() if found else position


def _adjective(found: re.Match[str]) -> Adjective:
    stem = next(name for name, text in found.groupdict().items() if text and name != "whole")
    return Adjective(slice(*found.span("whole")), slice(*found.span(stem)))


def _is_lookalike(match: Match, words: Sequence[Word]) -> bool:
    stem = words[match.joined[-1].stem]
    after_verb = match.n1.start > 0 and words[match.n1.start - 1].kind in "用た無る"
    if after_verb and words[match.n1.start].text == "もの" and stem[0].kind != "無":
        return True  # ものの, "although"
    if stem[-1].text.startswith("らし") and stem[0].norm not in TYPICAL_NOUNS:
        return True  # 父の弟らしい人, "seemingly father's brother"
    return stem[0].kind == "名" and stem[-1].kind in "名尾" and words[match.n2.start].norm in FORMAL_NOUNS
