import json

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

from spacy_ncbracket.tagger import tagging_pipeline
from spacy_ncbracket.tagger.cli import app
from spacy_ncbracket.tagger.silver import teach
from spacy_ncbracket.tagger.treebank import read_treebank
from spacy_nominals.errors import UserError

SENTENCES = [
    "The/DT/4/det oil/NN/3/compound price/NN/4/compound rise/NN/5/nsubj hurt/VBD/0/root us/PRP/5/obj",
    "We/PRP/2/nsubj gave/VBD/0/root bus/NN/4/compound drivers/NNS/2/iobj tea/NN/2/obj",
]


def conllu(sentences):
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            form, tag, head, relation, *glued = token.split("/")
            misc = "SpaceAfter=No" if glued else "_"
            lines.append(f"{number}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t{misc}")
        lines.append("")
    return "\n".join(lines)


@pytest.fixture
def treebank(tmp_path):
    (tmp_path / "gold.conllu").write_text(conllu(SENTENCES))
    return tmp_path / "gold.conllu"


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_gold_compounds_are_the_runs_that_the_tree_joins(tmp_path):
    hyphenated = "air/NN/3/compound/ -/HYPH/1/punct/ sea/NN/4/compound rescue/NN/5/compound team/NN/0/root"
    (tmp_path / "gold.conllu").write_text(conllu([*SENTENCES, hyphenated]))
    sentences = read_treebank(tmp_path / "gold.conllu")
    compounds = [[each.text[start:end] for start, end in each.compounds()] for each in sentences]
    assert compounds == [["oil price rise"], [], ["air-sea rescue team"]]


def test_evaluate_counts_a_false_compound(treebank, tmp_path):
    phrases = tmp_path / "phrases.jsonl"
    phrases.write_text(json.dumps({"text": "A school bus driver came.", "span": [2, 19], "pattern": "NNN"}))
    report = invoke("evaluate", treebank, "--phrases", phrases)
    assert "| 3+ nouns: precision |  | 50.0 " in report
    assert "| 3+ nouns: F1 | 1 | 66.7 " in report
    assert "| known noun compounds: recall | 1 | 100.0 " in report


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("plain text\n", "gold.conllu:1: expected 10"),
        (conllu(SENTENCES) + "\n1\tshort\n", "gold.conllu:14: expected 10"),
        (conllu(["oil/_/0/root"]), "no Penn Treebank noun tags"),
    ],
)
def test_a_bad_treebank_is_named(treebank, content, message):
    treebank.write_text(content)
    with pytest.raises(UserError, match=message):
        invoke("evaluate", treebank)


def test_a_missing_host_is_named(treebank):
    with pytest.raises(UserError, match="no spaCy pipeline 'no_such_pipeline'"):
        invoke("evaluate", treebank, "--host", "no_such_pipeline")


def test_a_word_that_teachers_dispute_has_no_tag():
    contrary = spacy.blank("en")
    contrary.add_pipe("attribute_ruler").add([[{"LOWER": "oil"}]], {"TAG": "NN"})
    taught = teach(["Oil prices"], [tagging_pipeline(), contrary], are_terms=True)
    assert list(taught) == [[("Oil", "NN"), ("prices", "")]]


def test_training_learns_the_treebank_and_repeats_itself(treebank, tmp_path):
    teacher = tagging_pipeline()
    for index, word in enumerate(["the", "oil", "price", "rise", "bus", "tea", "gave"]):
        teacher.vocab.set_vector(word, np.random.default_rng(index).normal(size=8).astype("f"))
    teacher.to_disk(tmp_path / "teacher")
    (tmp_path / "text.jsonl").write_text('{"en": "The tea price hurt us"}\n')
    for name in ("first.zip", "second.zip"):
        invoke(
            "train",
            treebank,
            tmp_path,
            "--teacher",
            tmp_path / "teacher",
            "--epochs",
            60,
            "-o",
            tmp_path / name,
        )
    assert (tmp_path / "first.zip").read_bytes() == (tmp_path / "second.zip").read_bytes()

    tagging_pipeline(model=tmp_path / "first.zip").to_disk(tmp_path / "saved")
    trained = spacy.load(tmp_path / "saved")
    assert [token.tag_ for token in trained("We gave bus drivers tea")] == ["PRP", "VBD", "NN", "NNS", "NN"]
    assert "IN" not in trained.get_pipe("ncbracket_tagger").tagger.tags
