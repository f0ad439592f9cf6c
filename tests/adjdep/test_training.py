import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train as spacy_train

from spacy_adjdep.counts import SUBJECT
from spacy_adjdep.model import Model, shipped_model
from spacy_adjdep.occurrences import parse_phrase
from spacy_adjdep.training.assets import SHEETS, Assets
from spacy_adjdep.training.examples import unpack_examples
from spacy_adjdep.training.labels import read_labels

ROOT = Path(__file__).parents[2]
# The first label goes against the shipped model's answer.
SHEET = "n1,adj,n2,label\n京都,静か,寺,n1\n象,長い,鼻,N2\n庭,広い,家,\n"
TREEBANK = "".join(
    f"{number}\t{word}\t_\t_\t_\t_\t{head}\t{'dep' if head else 'root'}\t_\tSpaceAfter=No\n" + "\n" * (not head)
    for words, heads in (
        ("鼻 の 長い 象", "3140"),
        ("象 の 長い 鼻", "4140"),
        ("町 の 古い 寺 の 門", "616640"),
    )
    for number, (word, head) in enumerate(zip(words.split(), map(int, heads), strict=True), 1)
)


@pytest.fixture
def small_shipped(monkeypatch, small_model):
    for module in ("training.commands", "evaluation.commands", "component"):
        monkeypatch.setattr(f"spacy_adjdep.{module}.shipped_model", lambda: small_model)


def test_labels_from_a_treebank(write):
    items = read_labels(write("gold.conllu", TREEBANK))
    assert [(item.text, item.label) for item in items] == [
        ("鼻の長い象", "N1"),
        ("象の長い鼻", "N2"),
        ("町の古い寺", "OTHER"),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("髪,長い,少女,yes", "sheet.csv:2: the label must be"),
        ("髪,,少女,N1", "sheet.csv:2: the cell adj is empty"),
        ("髪,長い,少女,", "sheet.csv: holds no labelled phrase"),
    ],
)
def test_bad_sheets(failure, write, tmp_path, rows, message):
    sheet = write("sheet.csv", f"n1,adj,n2,label\n{rows}")
    assert message in failure(f"adjdep train --labels {sheet} -o {tmp_path}/model.zip")
    assert not (tmp_path / "model.zip").exists()


@pytest.mark.usefixtures("small_shipped")
def test_own_labels_win(command, write, tmp_path):
    sheet = write("sheet.csv", SHEET, "shift_jis")
    for name in ("first", "second"):
        command(f"adjdep train --labels {sheet} --encoding shift_jis -o {tmp_path}/{name}.zip")
    assert (tmp_path / "first.zip").read_bytes() == (tmp_path / "second.zip").read_bytes()
    table = command(f"adjdep evaluate {sheet} --encoding shift_jis --model {tmp_path}/first.zip")
    assert [row.split(" | ")[2].split()[0] for row in table.splitlines()[2:]] == ["50.0", "100.0"]


@pytest.mark.usefixtures("small_shipped")
@pytest.mark.parametrize("method", ["graded", "dl-L", "dl-T"])
def test_raw_text_teaches_new_words(command, write, tmp_path, small_model, method):
    raw = write("raw.txt", "ズブリが多い。" + "".join(f"ズブリのない{noun}。\n" for noun in "人店車町本服国靴"))
    command(f"adjdep train --raw {raw} --method {method} -o {tmp_path}/model.zip")
    model = Model.read(tmp_path / "model.zip")
    assert model.method == method
    rules = " ".join(map(str, model.rules.rules))
    word = parse_phrase("ズブリ", "ない", "猫").n1.head
    if model.grader:
        assert model.knowledge.counts.get(SUBJECT, word, "多い") == 1
        assert model.grader.points != small_model.grader.points
    else:
        assert f"N1={word} → N1" in rules


@pytest.mark.usefixtures("small_shipped")
def test_spacy_train_and_evaluate(command, write, tmp_path):
    corpus = tmp_path / "train.spacy"
    command(f"adjdep convert {write('sheet.csv', SHEET)} -o {corpus}")
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    spacy_train(ROOT / "configs/adjdep.cfg", tmp_path, overrides=paths)
    doc = spacy.load(tmp_path / "model-best")("京都の静かな寺")
    assert doc.spans["adjdep"][0].label_ == "N1"
    scores = evaluate(str(tmp_path / "model-best"), corpus)
    assert (scores["adjdep_acc"], scores["adjdep_found"]) == (1.0, 1.0)


def test_the_shipped_model_holds_the_assets_labels():
    assert unpack_examples(shipped_model().packed_examples) == Assets(ROOT / "assets/ja").examples()


def test_extract_and_report(command, write, tmp_path):
    assets = shutil.copytree(ROOT / "assets/ja", tmp_path / "assets")
    for name in SHEETS:
        write(f"assets/{name}", "".join((assets / name).read_text("utf-8").splitlines(keepends=True)[:40]))
    command(f"adjdep extract {write('raw.txt', '少女の髪が長い。白い猫と髪の長い少女。')} --assets {assets}")
    assert Assets(assets).unlabelled() == [parse_phrase("髪", "長い", "少女")]
    assert Assets(assets).pairs() == {
        ("no", "少女", "髪"): 1,
        ("subject", "髪", "長い"): 1,
        ("described", "猫", "白い"): 1,
    }
    report = command(f"adjdep report --assets {assets} --figures {tmp_path} --ablation")
    assert "| always N2 | none | 70." in report
    assert "| + bootstrapping |" in report
    assert len(list(tmp_path.glob("adjdep-*.png"))) == 3


def test_compare_with_a_parser(command, write, tmp_path):
    pytest.importorskip("ja_ginza")
    record = {"text": "日本の美しい山だ。", "n1": [0, 2], "adj": [3, 6], "n2": [6, 7]}
    gold = write("gold.jsonl", "\n".join(json.dumps(record | {"label": label}) for label in ("N2", "N2", "N2", "N1")))
    table = command(f"adjdep compare {gold} --parser ja_ginza --cache {tmp_path}")
    assert "| adjdep | 75.0" in table
    assert "| ja_ginza | 75.0" in table


def test_everyday_sentences(command):
    table = command(f"adjdep compare {Path(__file__).with_name('everyday.jsonl')}")
    assert float(table.splitlines()[2].split(" | ")[1].split()[0]) >= 95
