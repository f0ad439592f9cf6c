"""Readers for parallel text: JSONL, TMX, PO and Moses files, compressed or not."""

import lzma
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TypeAlias
from xml.etree import ElementTree

import polib
from xopen import xopen

from spacy_nominals.errors import UserError, input_error
from spacy_nominals.files import plain_suffix, read_jsonl, read_lines

from .languages import ENGLISH, language_code

Links: TypeAlias = tuple[tuple[int, int], ...]
"""Pairs of (English word, translated word), counting the words between spaces from 0."""

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TMX_FORMATTING = {"bpt", "ept", "it", "ph", "ut"}
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_MENU_ACCELERATOR = re.compile(r"[_&~](?=[^\W\d])")
_language_of = lru_cache(maxsize=1024)(language_code)


class Segment(NamedTuple):
    english: str
    translations: dict[str, str]
    links: Links | None = None


Reader: TypeAlias = Callable[[], Iterator[Segment]]


def open_corpora(
    paths: Sequence[Path], encoding: str = "utf-8", alignments: Path | None = None
) -> Iterator[tuple[str, Segment]]:
    """Yield (corpus name, segment), corpus by corpus in order of name. Files of one name are one corpus."""
    readers: dict[str, list[Reader]] = defaultdict(list)
    moses: dict[Path, list[Path]] = defaultdict(list)
    for path in _files(paths):
        if reader := _READERS.get(plain_suffix(path)):
            readers[corpus_name(path)].append(partial(reader, path, encoding))
        elif _moses_language(path):
            moses[path.with_name(corpus_name(path))].append(path)
        else:
            raise input_error(path, None, "expected a .jsonl, .tmx or .po file, or Moses files such as x.en and x.de")
    if alignments and [len(files) for files in moses.values()] != [2]:
        raise UserError("--alignments goes with one pair of Moses files, such as x.en and x.de")
    for stem, files in moses.items():
        if len(files) < 2 or ENGLISH not in map(_moses_language, files):
            raise input_error(files[0], None, f"give every side of a Moses corpus, as in {stem.name}.en {stem.name}.de")
        readers[stem.name].append(partial(_read_moses, files, encoding, alignments))
    return _segments(readers)


def corpus_name(path: Path) -> str:
    return path.name[: path.name.lower().rindex(plain_suffix(path))]


def _segments(readers: dict[str, list[Reader]]) -> Iterator[tuple[str, Segment]]:
    for name in sorted(readers):
        for read in readers[name]:
            yield from ((name, segment) for segment in read())


def _files(paths: Iterable[Path]) -> list[Path]:
    found: set[Path] = set()
    for path in paths:
        if not path.exists():
            raise input_error(path, None, "no such file or folder")
        found.update(_corpora_in(path) if path.is_dir() else [path])
    return sorted(found)


def _corpora_in(folder: Path) -> list[Path]:
    files = [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    moses = {corpus_name(path) for path in files if _moses_language(path) == ENGLISH}
    # OPUS puts x.ids and x.xml beside the Moses files.
    files = [
        path
        for path in files
        if plain_suffix(path) in _READERS or (len(_moses_language(path) or "") == 2 and corpus_name(path) in moses)
    ]
    if not files:
        raise input_error(folder, None, "holds no JSONL, TMX, PO or Moses files")
    return files


def _moses_language(path: Path) -> str | None:
    return language_code(plain_suffix(path)[1:])


def _segment(texts: Iterable[tuple[str, str]]) -> Segment:
    """The first text of each language that is not blank."""
    by_language: dict[str, str] = {}
    for label, text in texts:
        if (language := _language_of(label)) and (text := text.strip()):
            by_language.setdefault(language, text)
    return Segment(by_language.pop(ENGLISH, ""), by_language)


def _usable(path: Path, segments: Iterable[Segment], remedy: str) -> Iterator[Segment]:
    found = False
    for segment in segments:
        if segment.english and segment.translations:
            found = True
            yield segment
    if not found:
        raise input_error(path, None, f"no English text with a translation; {remedy}")


def _read_jsonl(path: Path, encoding: str) -> Iterator[Segment]:
    def segments() -> Iterator[Segment]:
        for number, record in read_jsonl(path, encoding):
            texts = record["translation"] if isinstance(record.get("translation"), dict) else record
            if not any(_language_of(key) == ENGLISH and isinstance(text, str | None) for key, text in texts.items()):
                raise input_error(path, number, 'expected English text under the key "en"')
            yield _segment((key, text) for key, text in texts.items() if isinstance(text, str))

    return _usable(path, segments(), 'write lines such as {"en": "...", "de": "..."}')


def _read_tmx(path: Path, _encoding: str) -> Iterator[Segment]:
    """XML names its own encoding."""

    def segments() -> Iterator[Segment]:
        with xopen(path, "rb", threads=0) as stream:
            body = None
            for event, element in ElementTree.iterparse(stream, ("start", "end")):
                element.tag = element.tag.rpartition("}")[2]
                if event == "start" and element.tag == "body":
                    body = element
                elif event == "end" and element.tag == "tu" and body is not None:
                    yield _segment(
                        (variant.get(_XML_LANG) or variant.get("lang", ""), _tmx_text(text))
                        for variant in element.iterfind("tuv")
                        for text in variant.iterfind("seg")
                    )
                    body.clear()

    try:
        yield from _usable(path, segments(), 'each <tu> needs a <tuv xml:lang="en"> and another')
    except ElementTree.ParseError as error:
        raise input_error(path, error.position[0], f"not XML ({str(error).partition(':')[0]})") from error
    except UserError:
        raise
    except (OSError, EOFError, LookupError, ValueError, RecursionError, lzma.LZMAError, zlib.error) as error:
        raise input_error(path, None, str(error)) from error


def _tmx_text(element: ElementTree.Element) -> str:
    inner = (("" if child.tag in _TMX_FORMATTING else _tmx_text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _read_po(path: Path, encoding: str) -> Iterator[Segment]:
    # The last line break keeps polib from taking the text for a file name.
    text = "".join(f"{line}\n" for _, line in read_lines(path, encoding)) + "\n"
    try:
        catalogue = polib.pofile(text, encoding="utf-8")
    except (OSError, ValueError, LookupError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise input_error(path, int(line[1]) if line else None, "not a valid PO entry") from error
    language = language_code(catalogue.metadata.get("Language") or corpus_name(path))
    if not language:
        raise input_error(path, None, 'name the language in the header, as in "Language: de\\n"')
    pairs = ((entry.msgid, entry.msgstr or entry.msgstr_plural.get(0, "")) for entry in catalogue.translated_entries())
    segments = (
        _segment(zip((ENGLISH, language), (_MENU_ACCELERATOR.sub("", text) for text in pair), strict=True))
        for pair in pairs
    )
    return _usable(path, segments, "fuzzy and empty entries do not count")


def _read_moses(files: list[Path], encoding: str, alignments: Path | None) -> Iterator[Segment]:
    paths = files + ([alignments] if alignments else [])
    languages = [str(_moses_language(path)) for path in files]
    # OPUS writes links in the order of the languages in the name, as in Europarl.de-en.en.
    english_second = bool(re.search(r"-en$", corpus_name(files[0]), re.IGNORECASE))

    def segments() -> Iterator[Segment]:
        for number, row in enumerate(zip_longest(*(read_lines(path, encoding) for path in paths)), 1):
            lines = [line[1] if line else "" for line in row]
            if None in row and any(line.strip() for line in lines):
                longer = next(path for path, line in zip(paths, lines, strict=True) if line.strip())
                raise input_error(longer, number, f"{paths[row.index(None)]} ends before this line")
            segment = _segment(zip(languages, lines, strict=False))
            if alignments and segment.english and segment.translations:
                try:
                    segment = segment._replace(links=_parse_links(lines[-1], segment, english_second))
                except UserError as error:
                    raise input_error(alignments, number, str(error)) from error
            yield segment

    return _usable(files[0], segments(), "the files are empty or in one language")


def _parse_links(line: str, segment: Segment, english_second: bool) -> Links:
    (translation,) = segment.translations.values()
    english_words, translated_words = len(segment.english.split()), len(translation.split())
    links = []
    for text in line.split():
        if not (match := _LINK.fullmatch(text)):
            raise UserError(f"expected links such as 0-2, not {text[:40]!r}")
        source, target = map(int, match.groups()[::-1] if english_second else match.groups())
        if source >= english_words or target >= translated_words:
            raise UserError(
                f"the link {text} points outside its sentence ({english_words} English and "
                f"{translated_words} translated words, with English as the "
                f"{'second' if english_second else 'first'} number)"
            )
        links.append((source, target))
    return tuple(links)


_READERS: dict[str, Callable[[Path, str], Iterator[Segment]]] = {
    ".jsonl": _read_jsonl,
    ".ndjson": _read_jsonl,
    ".tmx": _read_tmx,
    ".po": _read_po,
}
