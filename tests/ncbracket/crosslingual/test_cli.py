import json

import pytest
from typer.testing import CliRunner

from spacy_ncbracket.crosslingual import alignment
from spacy_ncbracket.crosslingual.cli import app
from spacy_ncbracket.crosslingual.table import read_table
from spacy_nominals.errors import UserError

SEGMENTS = [
    {"en": "We fear the water price increase.", "de": "Wir fürchten die Erhöhung der Wasserpreise."},
    {"en": "She lost the steel water bottle.", "de": "Sie verlor die Wasserflasche aus Stahl."},
    {"en": "The water price is high.", "de": "Der Wasserpreis ist hoch.", "ja": "水道料金は高い。"},
    {"en": "They want a water price increase.", "fr": "Ils veulent une augmentation du prix de l'eau."},
    {"en": "He sold the wood garden table.", "de": "Er verkaufte den Gartentisch aus Holz."},
]
INCREASE, BOTTLE = ("water", "price", "increase"), ("steel", "water", "bottle")


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def sheet(*trees):
    return "compound\ttrees\n" + "".join(f"{tree.replace('[', '').replace(']', '')}\t{tree}\n" for tree in trees)


@pytest.fixture
def memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "memory.jsonl").write_text("".join(json.dumps(segment) + "\n" for segment in SEGMENTS))
    return tmp_path


def test_a_few_segments_are_enough(memory):
    assert "Skipped 1 translations in ja" in run("build", "memory.jsonl", "-o", "table.zip").stderr
    table = read_table(memory / "table.zip")
    assert table.evidence(INCREASE)["layouts"] == {"de": {"2 der 0+1": 1}, "fr": {"2 du 1 de l 0": 1}}
    assert table.evidence(BOTTLE)["trees"] == {"[steel [water bottle]]": ["de"]}
    assert table.node_scores(BOTTLE)[0, 0, 2] > 0 > table.node_scores(INCREASE)[0, 0, 2]


def test_the_same_bytes_however_the_work_is_cut(memory, monkeypatch):
    run("build", "memory.jsonl", "-o", "whole.zip", "--processes", 1)
    monkeypatch.setattr(alignment, "SHARD_SEGMENTS", 1)
    monkeypatch.setattr(alignment, "SHARD_TASKS", 1)
    run("align", "memory.jsonl", "-o", "aligned", "--processes", 2)
    run("accumulate", "aligned", "-o", "sharded.zip")
    run("merge", "sharded.zip", "-o", "merged.zip")
    assert len({(memory / f"{name}.zip").read_bytes() for name in ("whole", "sharded", "merged")}) == 1


def test_given_links_replace_the_lexicon(memory):
    (memory / "x.en").write_text("We fear the water price increase .\n")
    (memory / "x.eo").write_text("Ni timas la altigon de la akvoprezo .\n")
    (memory / "x.links").write_text("0-0 1-1 2-2 3-6 4-6 5-3 6-7\n")
    run("build", "x.en", "x.eo", "--alignments", "x.links", "-o", "table.zip")
    assert read_table(memory / "table.zip").translations(INCREASE) == {("eo", "2 de la 0+1"): 1}


def test_trust_and_evaluate(memory):
    (memory / "test.tsv").write_text(sheet("[water price] increase", "steel [water bottle]"))
    (memory / "labels.tsv").write_text(sheet("wood [garden table]", "[tea cup] lid", "[oil price] rise"))
    run("align", "memory.jsonl", "-o", "aligned")
    run("trust", "aligned", "--labels", "labels.tsv", "--labels", "test.tsv", "-o", "trust.tsv")
    run("accumulate", "aligned", "--trust", "trust.tsv", "-o", "table.zip")
    report = run("evaluate", "test.tsv", "--labels", "labels.tsv", "--table", "table.zip", "--plot", "p.png").stdout
    assert "| FREQ | 50.0 " in report
    assert "| FAST | 75.0 " in report
    assert (memory / "p.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(UserError, match="too few of the labelled"):
        run("trust", "aligned", "--labels", "test.tsv", "--held-out", "test.tsv", "-o", "trust.tsv")


def test_a_failed_run_writes_nothing(memory):
    (memory / "other.jsonl").write_text('{"en": "Good morning.", "de": "Guten Tag."}\nbroken\n')
    with pytest.raises(UserError, match=r"other\.jsonl:2"):
        run("align", "memory.jsonl", "other.jsonl", "-o", "aligned")
    with pytest.raises(UserError, match="holds the corpora"):
        run("align", "memory.jsonl", "-o", ".")
    assert sorted(path.name for path in memory.iterdir()) == ["memory.jsonl", "other.jsonl"]
