"""The scorer's workings, on the smallest real encoder."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin
from typer.testing import CliRunner

import spacy_adjdep
import spacy_ncbracket
from spacy_adjdep.cli import app as adjdep
from spacy_ncbracket.cli import app as ncbracket
from spacy_ncbracket.second_opinion import lesson, question
from spacy_ncbracket.trees import all_trees
from spacy_nominals.errors import UserError
from spacy_nominals.transformer import training
from spacy_nominals.transformer.adapters import Adapters
from spacy_nominals.transformer.opinion import SecondOpinion

pytest.importorskip("spacy_transformers")
pytestmark = pytest.mark.transformer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CONFIGS = Path(__file__).parents[2] / "configs"
LEFT, RIGHT = TREES = all_trees(3)
PHRASE = ("walrus", "tusk", "dealers")
TEXT = "They met the walrus tusk dealers at noon."


@pytest.fixture(scope="module")
def contrary(tmp_path_factory):
    """Adapters that have learnt the wrong tree for the phrase, so that their effect cannot be missed."""
    opinion = SecondOpinion(Adapters("ncbracket", ENCODER, layers=2, context=40, own_weight=0.2))
    adapters = training.train(opinion, [lesson(PHRASE, [(RIGHT, 1.0)])] * 4, 20, [TEXT])
    path = tmp_path_factory.mktemp("adapters") / "contrary.zip"
    path.write_bytes(adapters.to_bytes())
    return path


def english(adapters, **config):
    nlp = spacy_ncbracket.load(**{"transformer": True, "ask_below": 1.0, **config})
    nlp.get_pipe("ncbracket").load_adapters(adapters)
    return nlp


def result(nlp, text=TEXT):
    return nlp(text).spans["ncbracket"][0]._.ncbracket


@pytest.fixture(scope="module")
def nlp(contrary):
    return english(contrary)


def test_the_transformer_decides_and_says_so(nlp):
    assert result(spacy_ncbracket.load()).tree == LEFT
    span = nlp(TEXT).spans["ncbracket"][0]
    assert (span._.ncbracket.tree, span._.ncbracket.source) == (RIGHT, "transformer")
    assert span[0]._.sem_head.text == "dealers"
    assert "[[walrus tusk] dealers]" in nlp.get_pipe("ncbracket").explain(span).split("the ranker alone")[1]


def test_it_is_asked_only_below_the_threshold(contrary):
    fast = result(spacy_ncbracket.load())
    assert result(english(contrary, ask_below=fast.probability - 0.01)) == fast


def test_the_fast_scores_are_among_its_inputs(contrary):
    opinion = SecondOpinion(replace(Adapters.read(contrary), own_weight=0.0, fast_weight=2.0))
    assert opinion.weigh([question(PHRASE, TREES)], [[0.75, 0.25]])[0] == pytest.approx([0.9, 0.1])


@pytest.mark.parametrize("line", ["[walrus tusk] dealers", "walrus tusk"])
def test_overrides_win(contrary, tmp_path, line):
    (tmp_path / "own.txt").write_text(line)
    nlp = english(contrary)
    nlp.get_pipe("ncbracket").load_overrides(tmp_path / "own.txt")
    assert (result(nlp).tree, result(nlp).source) == (LEFT, "override")


def test_it_reads_the_sentence_and_no_other(nlp):
    shares = [
        result(nlp, text).ranking[1][1]
        for text in (TEXT, f"It was cold. {TEXT} Then they left.", "Nobody trusts walrus tusk dealers.")
    ]
    assert shares[0] == shares[1] != shares[2]


def test_phrases_of_any_length_answer_the_same_alone_and_together(nlp):
    component = nlp.get_pipe("ncbracket")
    phrases = [
        "tusk dealers",
        PHRASE,
        "walrus " * 32,
        ["𠮷" * 3000, "tusk " * 600, "dealers"],
        "\u200b \u200b \u200b",
    ]
    for phrase, together in zip(phrases, component.bracket_many(phrases), strict=True):
        assert dict(together.ranking) == pytest.approx(dict(component.bracket(phrase).ranking), abs=0.02)
        assert sum(share for _, share in together.ranking) == pytest.approx(1)


def test_a_cpu_without_bfloat16_answers_alike(nlp, contrary, monkeypatch):
    monkeypatch.setattr("spacy_nominals.transformer.network._has_bfloat16", lambda: False)
    assert dict(result(english(contrary)).ranking) == pytest.approx(dict(result(nlp).ranking), abs=0.02)


def test_copies_answer_the_same(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    restored = spacy_ncbracket.load(transformer=True, ask_below=1.0).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), restored, pickle.loads(pickle.dumps(nlp))):
        assert result(copy) == result(nlp)


def test_threads_answer_the_same(nlp):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(result, [nlp] * 12)) == [result(nlp)] * 12


def test_forked_workers_do_not_hang_once_torch_has_started_its_threads(contrary):
    script = f"""
import torch, spacy_ncbracket
torch.set_num_threads(2)
nlp = spacy_ncbracket.load(transformer=True, ask_below=1.0)
nlp.get_pipe("ncbracket").load_adapters({str(contrary)!r})
nlp({TEXT!r}), torch.ones(10**6).exp()
for doc in nlp.pipe([{TEXT!r}] * 2, n_process=2, batch_size=1):
    print(doc.spans["ncbracket"][0]._.ncbracket)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=180)
    assert printed.splitlines() == ["[walrus [tusk dealers]]"] * 2


def test_an_encoder_from_a_folder(nlp, contrary, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    for kind in (AutoModel, AutoTokenizer):
        kind.from_pretrained(ENCODER).save_pretrained(tmp_path)
    assert result(english(contrary, encoder=str(tmp_path))) == result(nlp)


def test_a_folder_with_no_encoder_gets_one_line(contrary, tmp_path):
    with pytest.raises(UserError, match="is no folder with a model") as caught:
        english(contrary, encoder=str(tmp_path))("No compound here.")
    assert "\n" not in str(caught.value)


def test_adapters_refuse_another_encoder_and_another_component(contrary):
    with pytest.raises(UserError, match="is another"):
        spacy_ncbracket.load(transformer=True, encoder=ENCODER)(TEXT)
    with pytest.raises(UserError, match=r"contrary\.zip: these adapters are for ncbracket"):
        spacy_adjdep.load(transformer=True).get_pipe("adjdep").load_adapters(contrary)


def test_teach(contrary, tmp_path):
    (tmp_path / "list.txt").write_text("\ufeffwalrus tusk dealers\r\n\r\n")
    command = ["transformer", "teach", str(tmp_path / "list.txt"), "--adapters", str(contrary)]
    printed = CliRunner().invoke(ncbracket, command, catch_exceptions=False).stdout
    assert printed.splitlines() == ["compound,trees,probabilities", "walrus tusk dealers,[0 [1 2]],1.00"]


@pytest.mark.parametrize(
    ("app", "name", "sheet"),
    [
        (ncbracket, "ncbracket", "compound,trees\nwalrus tusk dealers,right\nseal pup shelter,left\n"),
        (adjdep, "adjdep", "n1,adj,n2,label\n髪,長い,少女,N2\n山,高い,国,N1\n"),
    ],
    ids=["ncbracket", "adjdep"],
)
def test_spacy_train_teaches_a_new_encoder(app, name, sheet, tmp_path, monkeypatch):
    # The fast model's own training has its tests, and would take most of the time here.
    monkeypatch.setattr(f"spacy_{name}.training.train.adapt", lambda model, *_: model)
    (tmp_path / "sheet.csv").write_text(sheet)
    corpus = str(tmp_path / "train.spacy")
    CliRunner().invoke(app, ["convert", str(tmp_path / "sheet.csv"), "-o", corpus], catch_exceptions=False)
    overrides = {
        "paths.train": corpus,
        "paths.dev": corpus,
        "training.max_epochs": 12,
        f"components.{name}.encoder": ENCODER,
        f"initialize.components.{name}.afresh": True,
    }
    spacy_train(CONFIGS / f"{name}-transformer.cfg", tmp_path / "out", overrides=overrides)
    trained = spacy.load(tmp_path / "out" / "model-last")
    component = trained.get_pipe(name)
    lessons = [item for doc in DocBin().from_disk(corpus).get_docs(trained.vocab) for item in component.lessons(doc, 0)]
    scores = component.second_opinion.own_scores([item.question for item in lessons])
    assert [row @ item.targets > -0.2 for row, item in zip(scores, lessons, strict=True)] == [True, True]
