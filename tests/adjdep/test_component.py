import multiprocessing
import subprocess
import sys

import pytest
import spacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin

import spacy_adjdep
from spacy_adjdep.model import SHIPPED_PATH
from spacy_nominals.errors import UserError

TEXT = "昨日、鼻の長い象を見た。"
HEADS = [("長い", "鼻")]


def test_wrong_language():
    with pytest.raises(UserError, match="'ja'"):
        spacy.blank("en").add_pipe("adjdep")


def test_spans_key():
    doc = spacy_adjdep.load(spans_key="mine")(TEXT)
    assert {key: len(group) for key, group in doc.spans.items()} == {"mine": 1}


def test_a_doc_without_tags(nlp, heads):
    assert heads(nlp(Doc(nlp.vocab, words=["鼻", "の", "長い", "象"], spaces=[False] * 4))) == HEADS


def test_the_dummy_example_keeps_the_shipped_rules():
    nlp = spacy_adjdep.load()
    nlp.initialize()
    assert nlp.get_pipe("adjdep").model is spacy_adjdep.load().get_pipe("adjdep").model


def test_retokenising(nlp, heads):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert heads(doc) == HEADS


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_processes(nlp, heads, monkeypatch, method):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    assert list(map(heads, nlp.pipe([TEXT] * 4, n_process=2, batch_size=1))) == [HEADS] * 4


def test_docbins_in_a_new_process(nlp, tmp_path):
    for user_data in (False, True):
        DocBin(docs=[nlp(TEXT)], store_user_data=user_data).to_disk(tmp_path / f"{user_data}.spacy")
    script = """
import spacy.tokens, spacy.vocab, spacy_adjdep
for name in ("False.spacy", "True.spacy"):
    (doc,) = spacy.tokens.DocBin(store_user_data=True).from_disk(name).get_docs(spacy.vocab.Vocab())
    print(doc[4]._.sem_head.i, doc.spans["adjdep"][0]._.adjdep.head.i)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split() == [b"2"] * 4


def test_saving_keeps_the_model_and_own_rules(heads, small_model, write, tmp_path):
    nlp = spacy_adjdep.load()
    (tmp_path / "small.zip").write_bytes(small_model.to_bytes())
    nlp.get_pipe("adjdep").initialize(model=tmp_path / "small.zip", overrides=write("own.txt", "鼻 長い * N2"))
    nlp.to_disk(tmp_path / "saved")
    for loaded in (spacy.load(tmp_path / "saved"), spacy_adjdep.load().from_bytes(nlp.to_bytes())):
        assert heads(loaded(TEXT)) == [("長い", "象")]
        assert loaded.get_pipe("adjdep").model.rules.rules == small_model.rules.rules


def test_a_truncated_model(tmp_path):
    (tmp_path / "cut.zip").write_bytes(SHIPPED_PATH.read_bytes()[:5000])
    with pytest.raises(UserError, match=r"cut\.zip: damaged"):
        spacy_adjdep.load().get_pipe("adjdep").load_model(tmp_path / "cut.zip")


def test_explain_starts_with_the_deciding_rule(nlp):
    doc = nlp("背の高い人と象の長い鼻と窓の大きな部屋")
    for span in doc.spans["adjdep"]:
        first, second, *_ = nlp.get_pipe("adjdep").explain(span).splitlines()
        assert first.startswith(f"decided by  {span._.adjdep.rule}  (")
        assert " against" in first
        assert second.startswith("runner-up")


@pytest.mark.parametrize(
    ("rules", "text", "label"),
    [
        ("髪 長い * N2", "髪の長かった少女", "N2"),
        ("\ufeff# note\r\n\r\n髪　きれい　＊　ｎ２  # why\r\n", "髪の綺麗な女性", "N2"),
        ("* 静かな 寺 N1\n京都 * * N2", "京都の静かな寺", "N1"),
        ("性 * * N2", "安全性の高い車", "N2"),
        ("保湿効果 * * N2", "保湿効果の高い薬", "N2"),
        ("保湿効果 * * N2", "治療効果の高い薬", "N1"),
        ("*,古い,*,other", "町の古い寺の門", "OTHER"),
    ],
)
def test_own_rules(write, rules, text, label):
    nlp = spacy_adjdep.load()
    nlp.get_pipe("adjdep").load_overrides(write("own.txt", rules))
    doc = nlp(text)
    assert [span.label_ for span in doc.spans["adjdep"]] == [label]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("髪 長い N1", "expected"), ("髪 長い * N3", "N1, N2 or OTHER"), ("髪 走る * N1", "not a noun")],
)
def test_bad_own_rules(write, line, cause):
    with pytest.raises(UserError, match=rf"own\.txt:2: .*{cause}"):
        spacy_adjdep.load().get_pipe("adjdep").load_overrides(write("own.txt", f"# mine\n{line}"))


def parsed(nlp, words, n1_head):
    return Doc(nlp.vocab, words, [False] * 4, heads=[n1_head, 0, 3, 3], deps=["nmod", "case", "acl", "ROOT"])


@pytest.mark.parametrize(("words", "before", "after"), [("鼻 の 長い 象", 3, 2), ("象 の 長い 鼻", 2, 3)])
def test_set_heads(nlp, words, before, after):
    def arcs(pipeline):
        return [(token.head.i, token.dep_) for token in pipeline(parsed(pipeline, words.split(), before))]

    rest = [(0, "case"), (3, "acl"), (3, "ROOT")]
    assert arcs(spacy_adjdep.load(set_heads=True)) == [(after, "nmod"), *rest]
    assert arcs(nlp) == arcs(spacy_adjdep.load(set_heads=True, min_head_probability=1.0)) == [(before, "nmod"), *rest]


def test_set_heads_needs_a_parse():
    with pytest.raises(UserError, match="parser"):
        spacy_adjdep.load(set_heads=True)(TEXT)


def test_set_heads_under_ginza(ginza):
    from ginza import bunsetu_spans

    doc = ginza("鼻のとても長い象を見た。")
    doc[0].head = doc[4]
    bunsetsu = [span.text for span in bunsetu_spans(doc)]
    spacy_adjdep.load(set_heads=True).get_pipe("adjdep")(doc)
    matcher = DependencyMatcher(ginza.vocab)
    adjective = {"RIGHT_ID": "adjective", "RIGHT_ATTRS": {"POS": "ADJ"}}
    noun = {"LEFT_ID": "adjective", "REL_OP": ">", "RIGHT_ID": "noun", "RIGHT_ATTRS": {"DEP": "nmod"}}
    matcher.add("described", [[adjective, noun]])
    assert [tokens for _, tokens in matcher(doc)] == [[3, 0]]
    assert [span.text for span in bunsetu_spans(doc)] == bunsetsu
