"""The shipped adapters, on the encoders that they were trained on."""

import json

import pytest
import spacy
from typer.testing import CliRunner

import spacy_adjdep
import spacy_ncbracket
from spacy_adjdep.cli import app as adjdep

pytest.importorskip("spacy_transformers")
pytestmark = pytest.mark.transformer


@pytest.fixture(scope="module")
def english():
    return spacy_ncbracket.load(transformer=True).get_pipe("ncbracket").second_opinion


@pytest.fixture(scope="module")
def japanese():
    nlp = spacy.blank("ja")
    nlp.add_pipe("adjdep", config={"transformer": True, "ask_below": 1.0})
    return nlp


@pytest.mark.parametrize(
    ("phrase", "tree"),
    [
        ("hot dog vendors", 0),
        ("granite garden bench", 1),
        ("Buenos Aires commuters", 0),
        ("Oslo bus lanes", 1),
    ],
)
def test_the_english_encoder_knows_plain_cases_by_itself(english, phrase, tree):
    asked = spacy_ncbracket.second_opinion.question(tuple(phrase.split()), spacy_ncbracket.trees.all_trees(3))
    assert english.own_scores([asked])[0].argmax() == tree


@pytest.mark.parametrize(("text", "head"), [("昨日、髪の長い少女を見た。", "髪"), ("京都の静かな寺を訪ねた。", "寺")])
def test_japanese_results_name_the_transformer(japanese, text, head):
    component = japanese.get_pipe("adjdep")
    (span,) = japanese(text).spans["adjdep"]
    assert (span._.adjdep.head.text, span._.adjdep.source) == (head, "transformer")
    assert component.explain(span).startswith("decided by  the transformer\nin place of ")
    assert spacy_adjdep.load()(text).spans["adjdep"][0]._.adjdep.source == "rule"
    (own,) = component.lessons(span.doc, context=12)
    assert component.second_opinion.own_scores([own.question])[0] @ own.targets > -0.2


def test_japanese_overrides_win_on_the_command_line(tmp_path):
    (tmp_path / "own.txt").write_text("髪 長い * N2\n")
    command = ["annotate", "--transformer", "--overrides", str(tmp_path / "own.txt"), "--format", "jsonl"]
    printed = CliRunner().invoke(adjdep, command, input="髪の長い少女\n", catch_exceptions=False).stdout
    assert [(found["label"], found["source"]) for found in json.loads(printed)["results"]] == [("N2", "override")]
