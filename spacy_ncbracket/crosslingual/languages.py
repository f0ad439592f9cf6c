"""What the aligner knows about other languages, and how it cuts their text into words."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path
from runpy import run_path

ENGLISH = "en"
FAMILIES = {
    language: family
    for family, languages in {
        "germanic": "af da de is lb nb nl nn no sv",
        "romance": "ca es fr gl it pt ro",
        "slavic": "be bg cs hr mk pl ru sk sl sr uk",
        "uralic": "et fi hu",
    }.items()
    for language in languages.split()
}
WITHOUT_SPACES = frozenset({"ja", "zh", "th", "km", "lo", "my", "bo"})
MAX_SEGMENT_CHARACTERS = 5000
# Stop lists also hold nouns and verbs, most of them longer than this.
MAX_FUNCTION_WORD_LENGTH = 5

_CODE = re.compile(r"([a-z]{2,3})(?:[-_@][-_@a-z0-9]+)?")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]+")
_TOKEN = re.compile(r"[^\W_][\w\u0900-\u0dff]*|(?<=\w)-(?=\w)|[,;:.()/]")


def language_code(label: str) -> str | None:
    """The language of a label such as "pt_BR", if it is one."""
    match = _CODE.fullmatch(label.strip().lower())
    return match[1] if match else None


def closes_compounds(language: str) -> bool:
    return FAMILIES.get(language) in ("germanic", "uralic")


def tokenize(text: str) -> list[str]:
    """Words in lower case without accents, the hyphens between them, and the marks that end a phrase."""
    return _TOKEN.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


@cache
def function_words(language: str) -> frozenset[str]:
    # spaCy's list is read on its own, because importing a language such as French takes seconds.
    path = Path(str(files("spacy")), "lang", "nb" if language == "no" else language, "stop_words.py")
    words = tokenize(" ".join(run_path(str(path))["STOP_WORDS"])) if path.is_file() else []
    return frozenset(word for word in words if word.isalpha() and len(word) <= MAX_FUNCTION_WORD_LENGTH)


def is_function_word(word: str, language: str) -> bool:
    return word in function_words(language) or (len(word) <= 2 and word.isalpha())
