"""The commands that both components share, called as a shell would call them."""

import csv
import io
import json
import signal
import subprocess
import sys

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

JAPANESE = "髪の長い少女が象の長い鼻をなでた。"
ENGLISH = "They gave the school bus drivers a rise."
COMMANDS = [("adjdep", JAPANESE), ("ncbracket", ENGLISH)]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def conllu(*rows):
    lines = [
        f"{n}\t{word}\t{word}\t{pos}\t_\t_\t{head}\t{label}\t_\t{misc}"
        for n, (word, pos, head, label, misc) in enumerate(map(str.split, rows), 1)
    ]
    return "\n".join(["# sent_id = 1", *lines, "", ""])


def test_readable_output(command):
    assert command("ncbracket annotate", ENGLISH).startswith("<stdin>:1\t[[school bus] drivers]\t0.")
    first, second = command("adjdep annotate", f"\n{JAPANESE}").splitlines()
    assert first.startswith("<stdin>:2\t髪の長い少女: 長い → 髪 (N1, ")
    assert "長い → 鼻 (N2, " in second


@pytest.mark.parametrize(("program", "text"), COMMANDS)
def test_jsonl_has_a_record_for_each_line_with_true_offsets(command, program, text):
    found = records(command(f"{program} annotate --format jsonl", f"\ufeff{text}\r\n\r\n  {text}"))
    assert [(record["line"], bool(record["results"])) for record in found] == [(1, True), (2, False), (3, True)]
    for record in found:
        assert all(record["text"][result["start"] : result["end"]] == result["text"] for result in record["results"])


@pytest.mark.parametrize(
    ("program", "text", "wrapped"),
    [("adjdep", JAPANESE, JAPANESE.replace("長", "長\n")), ("ncbracket", ENGLISH, ENGLISH.replace("bus ", "bus\n"))],
)
def test_paragraphs_are_unwrapped(command, program, text, wrapped):
    plain = command(f"{program} annotate", text)
    assert command(f"{program} annotate --unit paragraph", f"{wrapped}\n \n") == plain != ""


def test_mining_a_folder_counts_pairs(command, tmp_path):
    (tmp_path / "reviews" / "2026").mkdir(parents=True)
    (tmp_path / "reviews" / "a.TXT").write_bytes("音の静かな掃除機です。\n京都の静かな寺。".encode("cp932"))
    (tmp_path / "reviews" / "2026" / "b.txt").write_bytes("\n音の静かな車。".encode("cp932"))
    (tmp_path / "reviews" / ".DS_Store").write_bytes(b"\xff\x00")
    rows = records(command("adjdep mine reviews --encoding shift_jis --format jsonl"))
    assert [(row["count"], row["noun"], row["adjective"], row["line"]) for row in rows] == [
        (2, "音", "静かな", 2),
        (1, "寺", "静かな", 2),
    ]


def test_mining_a_column_writes_no_formula(command, tmp_path):
    (tmp_path / "=reviews.csv").write_text(f"Export\n\nid;Body\n1;{ENGLISH}\n;\n2;We met the school bus driver.\n")
    command("ncbracket mine =reviews.csv --column body -o terms.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "terms.csv").read_text("utf-8-sig"))))
    assert [(row["count"], row["term"], row["file"], row["line"], row["start"], row["end"]) for row in rows] == [
        ("2", "school bus drivers", "'=reviews.csv", "4", "14", "32"),
        ("2", "school bus", "'=reviews.csv", "4", "14", "24"),
    ]


def test_docbin_keeps_results_and_places(command, tmp_path):
    command("ncbracket mine -o docs.spacy", f"Hello.\n{ENGLISH}")
    _, doc = DocBin().from_disk(tmp_path / "docs.spacy").get_docs(Vocab())
    assert (doc.user_data["line"], str(doc.spans["ncbracket"][0]._.ncbracket)) == (2, "[[school bus] drivers]")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("adjdep annotate", "<img src=x>「<img src=y>」の美しい文章"),
        ("adjdep explain", "「<img src=y>」の美しい文章"),
        ("ncbracket annotate", f"<img src=x> {ENGLISH}"),
        ("ncbracket explain", "<img src=x> password"),
        ("ncbracket bracket", "<img src=x> password"),
    ],
)
def test_users_text_stays_text_in_html(command, line, text):
    page = command(f"{line} --format html", text)
    assert "<figure" in page
    assert "&lt;img" in page
    assert "<img" not in page


def test_explain(command):
    assert "supported by" in command("ncbracket explain 'air traffic control'")
    assert command(f"ncbracket explain '{ENGLISH}'").startswith("[[school bus] drivers]\n")
    assert "nothing to decide" in command("adjdep explain 部屋の広さ")


def test_bare_phrases(command):
    lines = command("ncbracket bracket", "Plastic Water Bottle\n\nwater\n").splitlines()
    assert [line.split("\t")[0] for line in lines] == ["[Plastic [Water Bottle]]", "water"]


def test_overrides_win(command, tmp_path):
    (tmp_path / "own.txt").write_text("bus driver")
    assert "[school [bus drivers]]" in command("ncbracket annotate --overrides own.txt", ENGLISH)


@pytest.mark.parametrize(
    ("program", "rows", "repaired"),
    [
        (
            "ncbracket",
            ["school NOUN 3 compound _", "bus NOUN 3 compound _", "drivers NOUN 0 root Gloss=x"],
            "2\tcompound",
        ),
        (
            "adjdep",
            [
                "髪 NOUN 4 nmod SpaceAfter=No",
                "の ADP 1 case SpaceAfter=No",
                "長い ADJ 4 acl SpaceAfter=No",
                "少女 NOUN 0 root _",
            ],
            "3\tnmod",
        ),
    ],
)
def test_repair_changes_one_arc_and_nothing_else(command, program, rows, repaired):
    parse = conllu(*rows)
    assert command(f"{program} repair", parse) == parse.replace("\t".join(rows[0].split()[2:4]), repaired, 1)


def test_the_sheet_lists_the_doubtful_first_and_is_never_overwritten(command, failure, tmp_path):
    text = f"{ENGLISH}\nWe need a zebra crossing repaint schedule plan."
    command("ncbracket suggest -o sheet.csv", text)
    rows = list(csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig"))))
    assert [(row["line"], row["trees"]) for row in rows] == [("2", ""), ("1", "")]
    assert "exists already" in failure("ncbracket suggest -o sheet.csv", text)
    assert "sheet.csv: holds no labelled compound" in failure("ncbracket evaluate sheet.csv")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("adjdep annotate missing.txt", "adjdep: missing.txt: No such file"),
        ("adjdep annotate legacy.txt -o out.jsonl", "adjdep: legacy.txt:2: not utf-8 text"),
        ("adjdep annotate --model legacy.txt", "adjdep: legacy.txt: damaged"),
        ("adjdep annotate --format docbin", "adjdep: a DocBin is binary"),
        ("adjdep annotate --pipeline nothing", "adjdep: no spaCy pipeline 'nothing'"),
        ("adjdep mine sheet.csv", "adjdep: sheet.csv: name the column"),
        ("ncbracket mine sheet.csv --column body", "ncbracket: sheet.csv: no header row"),
        ("ncbracket repair sheet.csv", "ncbracket: sheet.csv:1: expected 10"),
        ("ncbracket bracket long.txt -o out.jsonl", "ncbracket: long.txt:1: a compound has 1 to 32 words"),
        ("adjdep annotate long.txt -o ./long.txt", "adjdep: long.txt: is an input too"),
        ("ncbracket train --labels sheet.csv -o sheet.csv", "ncbracket: sheet.csv: is an input too"),
        ("ncbracket annotate -o .", "ncbracket: .: is a folder"),
    ],
)
def test_bad_input_gets_one_line_and_no_output_file(failure, tmp_path, line, message):
    (tmp_path / "legacy.txt").write_bytes(f"fine\n{JAPANESE}".encode("cp932"))
    (tmp_path / "sheet.csv").write_text("id,text\n")
    (tmp_path / "long.txt").write_text("word " * 33)
    assert failure(line).startswith(message)
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_quiet_exit(tmp_path, ending):
    (tmp_path / "long.txt").write_text(f"{JAPANESE}\n" * 200_000, encoding="utf-8")
    arguments = [sys.executable, "-m", "spacy_adjdep", "annotate", "long.txt", "--processes", "2"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        if ending == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read().strip() == b""
    assert process.returncode != 0


def test_importing_and_help_load_no_model():
    program = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
import spacy, spacy_adjdep.cli, spacy_ncbracket.cli
spacy.blank("en")
for app in (spacy_adjdep.cli.app, spacy_ncbracket.cli.app):
    app(["--help"], standalone_mode=False)
print([name for name in opened if name.endswith(".zip") and "data" in name], {"scipy", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("[] set()\n")
