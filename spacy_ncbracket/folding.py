"""One key for all the forms of a word: lower case, singular and American spelling."""

import re
import unicodedata
from functools import lru_cache

_NOT_PLURAL = re.compile(
    r"(?:ss|(?<!men)(?<![cg]p)(?<!ea)us|sis|xis|itis|series|species|(?:econom|phys|polit|electron|eth|mathemat|athlet)ics)$"
    r"|^(?:news|goods|means|lens|alias|atlas|bias|canvas|christmas|pancreas|texas|chaos|diabetes"
    r"|tennis|pelvis|iris|paris|debris|cannabis|this)$"
)
_SINGULARS = [
    (re.compile(plural), singular)
    for plural, singular in [
        (r"^(wo|chair|spokes|business|fisher|sales|police|crafts|fire|work|sea|sports)?men$", r"\1man"),
        (r"children$", "child"),
        (r"^(f|t|g)ee(t|th|se)$", r"\1oo\2"),
        (r"^mice$", "mouse"),
        (r"^(criteri|phenomen)a$", r"\1on"),
        (r"^(ind|vert)ices$", r"\1ex"),
        (r"^(matr|append)ices$", r"\1ix"),
        (r"(analy|cri|the|diagno|progno|steno)ses$", r"\1sis"),
        (r"(kni|wi|^li)ves$", r"\1fe"),
        (r"(shel|hal|cal|wol|^lea|^loa|thie|scar)ves$", r"\1f"),
        (r"(mov|cook|calor|zomb|self|smooth|brown|hood|prair|rook|^[tpld])ies$", r"\1ie"),
        (r"(?<=..)ies$", "y"),
        (r"(^ache|[^eo]ache|^niche|^tranche|avalanche)s$", r"\1"),
        (r"(ss|sh|ch|x|zz|tomato|potato|hero|cargo|echo|embargo|volcano|veto|mosquito)es$", r"\1"),
        (r"(^(?:mini)?bus|^gas|virus|status|bonus|campus|census|surplus|^lens|alias|^bias|atlas)es$", r"\1"),
        (r"(?<=...)s$", ""),
    ]
]
_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(col|lab|behavi|fav|flav|harb|hon|hum|neighb|od|rum|tum|vap|arm|parl|endeav)our", r"\1or"),
        (r"(cent|met|lit|theat|fib|calib|spect)re(?=$|-|glass|board|line)", r"\1er"),
        (r"(?<=...)isation", "ization"),
        (r"(?<=..)(al|an|ar|er|et|gn|il|im|it|om|on|or|at|as|id|es)is(e|ed|er|ing)$", r"\1iz\2"),
        (r"(anal|catal|paral)ys(e|ed|er|ing)$", r"\1yz\2"),
        (r"(def|off|lic)ence", r"\1ense"),
        (r"(catal|dial|anal)ogue$", r"\1og"),
        (
            r"(travel|label|model|cancel|signal|fuel|counsel|level|[au]nnel)l(ed|er|ing|or)",
            r"\1\2",
        ),
        (r"gramme$", "gram"),
        (r"(h|an|leuk|isch)aem", r"\1em"),
        (r"paed", "ped"),
        (r"^oe(?=dem|soph|strog)", "e"),
        (r"sulph", "sulf"),
        (r"^mould", "mold"),
    ]
]
_BRITISH = re.compile("|".join(british.pattern for british, _ in _AMERICAN))
_AMERICAN_WORDS = {
    "aeroplane": "airplane",
    "ageing": "aging",
    "aluminium": "aluminum",
    "anaesthesia": "anesthesia",
    "artefact": "artifact",
    "cheque": "check",
    "disc": "disk",
    "e-mail": "email",
    "enrolment": "enrollment",
    "foetal": "fetal",
    "fulfilment": "fulfillment",
    "grey": "gray",
    "instalment": "installment",
    "jewellery": "jewelry",
    "judgement": "judgment",
    "kerb": "curb",
    "manoeuvre": "maneuver",
    "plough": "plow",
    "tyre": "tire",
}


@lru_cache(maxsize=2**17)
def fold(word: str) -> str:
    """Centres, centers and CENTRE all give "center". The result is a key, and not always a real word."""
    word = unicodedata.normalize("NFKC", word).casefold().replace("\u2010", "-")
    if word.endswith(("s", "en", "et", "th", "se", "ce", "a")):
        word = _singular(word)
    if _BRITISH.search(word):
        for british, american in _AMERICAN:
            word = british.sub(american, word)
    return _AMERICAN_WORDS.get(word, word)


def _singular(word: str) -> str:
    if not _NOT_PLURAL.search(word):
        for plural, singular in _SINGULARS:
            if plural.search(word):
                return plural.sub(singular, word)
    return word
