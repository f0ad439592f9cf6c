"""Every round trip gives the right head or None, for both components."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Token

import spacy_adjdep
import spacy_ncbracket
from spacy_nominals.annotations import OFFSET_EXTENSION, register_extension
from spacy_nominals.errors import UserError

CASES = {
    "adjdep": (spacy_adjdep, "昨日、朝に鼻のとても長い象を見た。", [("長い", "鼻")]),
    "ncbracket": (
        spacy_ncbracket,
        "Last week they gave the school bus drivers a rise.",
        [("school", "bus"), ("bus", "drivers")],
    ),
}


@pytest.fixture(scope="module", params=CASES)
def case(request):
    package, text, arcs = CASES[request.param]
    return request.param, package.load(), text, arcs


def arcs_of(doc):
    return [(token.text, token._.sem_head.text) for token in doc if token._.sem_head is not None]


def through_docbin(doc, **options):
    saved = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin(**options).from_bytes(saved).get_docs(spacy.blank(doc.lang_).vocab))


def merged(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])
    return doc


def split_first(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], [doc[0].text[:1], doc[0].text[1:]], heads=[(doc[0], 1), (doc[0], 1)])
    return doc


KEEP_RESULTS = {
    "bytes": lambda doc: Doc(spacy.blank(doc.lang_).vocab).from_bytes(doc.to_bytes()),
    "docbin": through_docbin,
    "docbin with user data": lambda doc: through_docbin(doc, store_user_data=True),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
    "from_docs": lambda doc: Doc.from_docs([Doc(doc.vocab, ["x"]), doc]),
}
KEEP_HEADS = {
    **KEEP_RESULTS,
    "merge before": lambda doc: merged(doc, 0, 2),
    "split before": split_first,
    "as_doc with user data": lambda doc: doc[2:].as_doc(copy_user_data=True),
    "json": lambda doc: Doc(doc.vocab).from_json(doc.to_json(underscore=[OFFSET_EXTENSION])),
}
LOSE_HEADS = {
    "as_doc": lambda doc: doc[2:].as_doc(),
    "plain json": lambda doc: Doc(doc.vocab).from_json(doc.to_json()),
    "merge, then docbin": lambda doc: through_docbin(merged(doc, 0, 2)),
}


@pytest.mark.parametrize("trip", KEEP_HEADS)
def test_heads_survive(case, trip):
    _, nlp, text, arcs = case
    assert arcs_of(KEEP_HEADS[trip](nlp(text))) == arcs


@pytest.mark.parametrize("trip", KEEP_RESULTS)
def test_results_survive(case, trip):
    name, nlp, text, _ = case
    docs = nlp(text), KEEP_RESULTS[trip](nlp(text))
    before, after = (doc.spans[name][0]._.get(name) for doc in docs)
    assert (str(after), after.probability) == (str(before), before.probability)


@pytest.mark.parametrize("trip", LOSE_HEADS)
def test_what_cannot_survive_is_none(case, trip):
    name, nlp, text, _ = case
    doc = LOSE_HEADS[trip](nlp(text))
    assert arcs_of(doc) == []
    assert all(span._.get(name) is None for span in doc.spans.get(name, []))


def test_merging_between_adjective_and_head():
    doc = spacy_adjdep.load()("鼻のとても長い象を見た。")
    assert arcs_of(merged(doc, 1, 3)) == [("長い", "鼻")]


def test_a_span_pushed_past_the_end_does_not_raise():
    doc = spacy_adjdep.load()("昨日、鼻の長い象")
    assert arcs_of(merged(doc, 0, 2)) == [("長い", "鼻")]


def test_a_head_that_was_cut_off_is_not_found_in_other_text():
    nlp = spacy_adjdep.load()
    tail = nlp("鼻の長い象")[2:].as_doc(copy_user_data=True)
    assert arcs_of(tail) == []
    assert arcs_of(Doc.from_docs([nlp("猫が"), tail], ensure_whitespace=False)) == []


def test_users_set_and_clear_heads(case):
    _, nlp, text, arcs = case
    doc = nlp(text)
    for token in doc:
        token._.sem_head = None
    doc[0]._.sem_head = doc[1]
    assert arcs_of(through_docbin(doc, store_user_data=True)) == [(doc[0].text, doc[1].text)]
    with pytest.raises(UserError, match="same Doc"):
        doc[0]._.sem_head = nlp(text)[1]
    assert arcs_of(nlp(doc))[1:] == arcs


@pytest.mark.parametrize("user_data", [False, True])
def test_a_new_process_reads_a_docbin_after_only_importing_the_package(case, tmp_path, user_data):
    name, nlp, text, arcs = case
    doc = nlp(text)
    DocBin(docs=[doc], store_user_data=user_data).to_disk(tmp_path / "docs.spacy")
    program = f"""
import spacy, spacy_{name}
(doc,) = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.vocab.Vocab())
print([(t.text, t._.sem_head.text) for t in doc if t._.sem_head], doc.spans["{name}"][0]._.{name})
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, encoding="utf-8")
    assert printed == f"{arcs} {doc.spans[name][0]._.get(name)}\n"


def test_another_packages_extension_is_not_overwritten():
    Token.set_extension("taken", default=1)
    with pytest.raises(ValueError, match="taken"):
        register_extension(Token, "taken", arcs_of)
    Token.remove_extension("taken")


@pytest.mark.parametrize("name", ["version-1", "version-1-user-data"])
def test_docs_that_an_earlier_release_stored_still_open(name):
    stored = DocBin().from_disk(Path(__file__).parent / "stored" / f"{name}.spacy")
    japanese, english = stored.get_docs(spacy.vocab.Vocab())
    assert arcs_of(japanese) + arcs_of(english) == [("長い", "髪"), ("human", "rights"), ("rights", "violations")]
    assert japanese.spans["adjdep"][0]._.adjdep.n1.text == "髪"
    assert str(english.spans["ncbracket"][0]._.ncbracket) == "[[human rights] violations]"
