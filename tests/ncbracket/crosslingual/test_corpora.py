import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ncbracket.crosslingual.aligned import read_aligned
from spacy_ncbracket.crosslingual.corpora import Segment, open_corpora
from spacy_ncbracket.crosslingual.trust import read_trust
from spacy_nominals.errors import UserError

ENGLISH, GERMAN = "oil price rise", "Erhöhung der Ölpreise"
TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header/><body>
<tu><tuv xml:lang="de-DE"><seg>{GERMAN}</seg></tuv>
<tuv xml:lang="EN-GB"><note>draft</note><seg>oil <bpt i="1">&lt;b></bpt><hi>price</hi> rise</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>untranslated</seg></tuv></tu>
</body></tmx>
"""
PO = f"""msgid ""
msgstr "Language: de_DE\\n"

msgid "oil _price rise"
msgid_plural "oil price rises"
msgstr[0] "{GERMAN}"
msgstr[1] "Erhöhungen"

#, fuzzy
msgid "a guess"
msgstr "geraten"
"""
FORMATS = {
    "jsonl": {"x.jsonl": f'{{"id": 7, "en": "{ENGLISH}", "de": "{GERMAN}", "fr": null}}\n\n'},
    "nested jsonl": {"x.jsonl": f'{{"translation": {{"EN": "{ENGLISH}", "de": "{GERMAN}"}}}}\n'},
    "tmx": {"x.TMX": TMX},
    "po": {"x.po": PO},
    "moses": {"x.en": f"{ENGLISH}\n\n", "x.de": f"{GERMAN}\n"},
}


def write(folder, files, encode=str.encode, suffix=""):
    for name, text in files.items():
        (folder / f"{name}{suffix}").write_bytes(encode(text))
    return [folder / f"{name}{suffix}" for name in files]


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("encode", "suffix"),
    [
        (str.encode, ""),
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), ""),
        (lambda text: gzip.compress(text.encode()), ".gz"),
    ],
)
def test_every_format_gives_the_same_segment(tmp_path, kind, encode, suffix):
    paths = write(tmp_path, FORMATS[kind], encode, suffix)
    write(tmp_path, {"README.md": "notes", "x.ids": "1"})
    expected = [("x", Segment(ENGLISH, {"de": GERMAN}))]
    assert list(open_corpora(paths)) == list(open_corpora([tmp_path])) == expected


def test_tmx_in_utf_16(tmp_path):
    paths = write(tmp_path, {"x.tmx": TMX.replace("UTF-8", "UTF-16")}, lambda text: text.encode("utf-16"))
    assert [segment.translations for _, segment in open_corpora(paths)] == [{"de": GERMAN}]


@pytest.mark.parametrize(("stem", "links"), [("x.en-de", "0-2 2-0"), ("x.de-en", "2-0 0-2")])
def test_links_follow_the_order_in_the_name(tmp_path, stem, links):
    *paths, pharaoh = write(tmp_path, {f"{stem}.en": ENGLISH, f"{stem}.de": GERMAN, "links": links})
    ((_, segment),) = open_corpora(paths, alignments=pharaoh)
    assert segment.links == ((0, 2), (2, 0))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x.en": "a\nb\n", "x.de": "a\n"}, r"x\.en:2: .*x\.de ends before this line"),
        ({"x.en": "a\nb\n", "x.de": "c\nd\n", "links": "0-0\n"}, r":2: .*links ends before"),
        (
            {"x.en": "a\nb\n", "x.de": "c\nd\n", "links": "0-0\n0-1\n"},
            r"links:2: the link 0-1 points outside",
        ),
        ({"x.en": "a\n", "x.de": "c\n", "links": "0:0\n"}, "links:1: expected links"),
        ({"x.en": "a\n"}, "every side"),
        ({"x.jsonl": '{"en": "a", "de": "b"}\n{"de": "b"}\n'}, r"x\.jsonl:2: expected English"),
        ({"x.jsonl": ""}, "no English text with a translation"),
        ({"x.tmx": "<tmx>\n<body>\n</tmx>"}, r"x\.tmx:3: not XML"),
        ({"x.po": 'msgid "a"\nnonsense here\n'}, r"x\.po:2: not a valid PO"),
        ({"messages.po": 'msgid "a"\nmsgstr "b"\n'}, "name the language"),
        ({"x.docx": ""}, "expected a .jsonl"),
    ],
)
def test_errors_name_file_and_line(tmp_path, files, message):
    paths = write(tmp_path, files)
    links = paths.pop() if "links" in files else None
    with pytest.raises(UserError, match=message):
        list(open_corpora(paths, alignments=links))


FUZZED = {
    **{name: text for files in FORMATS.values() for name, text in files.items()},
    "links": "0-2 1-2 2-0\n",
    "aligned": '{"en":"oil price rise","occurrences":1,"de":["2 der 0+1"]}\n',
    "trust.tsv": "feature\tweight\nany: order cab\t1.5\n",
}


@pytest.mark.parametrize("name", FUZZED)
@settings(derandomize=True, deadline=None, max_examples=120)
@given(data=st.data())
def test_a_damaged_file_is_read_or_named(tmp_path_factory, name, data):
    folder = tmp_path_factory.getbasetemp() / f"fuzz-{name}"
    folder.mkdir(exist_ok=True)
    write(folder, FUZZED)
    content = FUZZED[name].encode()
    start = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=3) | st.text('"\\\n<>&[]{}#-+019 ', max_size=4).map(str.encode))
    path = folder / name
    path.write_bytes(content[:start] + patch + content[start + data.draw(st.integers(0, 12)) :])
    try:
        if name == "aligned":
            assert all(len(compound.words) > 1 for compound in read_aligned([path]))
        elif name == "trust.tsv":
            assert all(abs(weight) < 1000 for weight in read_trust(path).weights.values())
        else:
            moses = name in ("x.en", "x.de", "links")
            paths, links = ([folder / "x.en", folder / "x.de"], folder / "links") if moses else ([path], None)
            assert all(s.english and s.translations for _, s in open_corpora(paths, alignments=links))
    except UserError as error:
        assert re.match(re.escape(str(folder)), str(error))
