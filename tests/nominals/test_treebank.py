import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_nominals.arcs import reattach
from spacy_nominals.errors import UserError
from spacy_nominals.treebank import read_sentences

CONLLU = """\
# text = I don't sing.
1 I I PRON PRP _ 4 nsubj 4:nsubj _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 sing sing VERB VB B=1|A=2 0 root _ SpaceAfter=No
4.1 x x X X _ _ _ 4:dep _
5 . . PUNCT . _ 4 punct _ _


1 Go go VERB VB _ 0 root _ _
"""
LINES = [line if line.startswith("#") else line.replace(" ", "\t") for line in CONLLU.splitlines()]


def sentences_of(folder, lines):
    (folder / "parse.conllu").write_text("\n".join(lines))
    return list(read_sentences(folder / "parse.conllu"))


def test_text_follows_multiword_tokens_and_spacing(tmp_path):
    assert [(s.line, s.text) for s in sentences_of(tmp_path, LINES)] == [(1, "I don't sing. "), (11, "Go ")]


def test_only_a_changed_arc_is_rewritten(tmp_path):
    first, second = sentences_of(tmp_path, LINES)
    doc = first.to_doc(Vocab())
    assert reattach(doc, {2: (1, "neg")})
    written = first.with_arcs(doc) + second.with_arcs(second.to_doc(Vocab()))
    assert written == [line.replace("4\tadvmod", "2\tneg") for line in LINES]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tnsubj\t", "\t", ":2: expected 10"),
        ("5\t.", "7\t.", ":8: expected word 5"),
        ("4\tpunct", "9\tpunct", ":8: HEAD '9'"),
        ("A=2\t0", "A=2\t1", "cycle"),
    ],
)
def test_a_broken_sentence_names_its_line(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        sentences_of(tmp_path, [line.replace(old, new) for line in LINES])[0].to_doc(Vocab())


@given(line=st.integers(1, 7), field=st.integers(0, 9), value=st.text("0123459-._ x²", max_size=3))
def test_any_changed_field_passes_through_or_is_refused(tmp_path_factory, line, field, value):
    fields = LINES[line].split("\t")
    fields[field] = value
    lines = [*LINES[:line], "\t".join(fields), *LINES[line + 1 :]]
    try:
        sentences = sentences_of(tmp_path_factory.getbasetemp(), lines)
        written = [text for sentence in sentences for text in sentence.with_arcs(sentence.to_doc(Vocab()))]
    except UserError as error:
        assert "parse.conllu:" in str(error)
    else:
        assert written == lines


@given(arcs=st.dictionaries(st.integers(0, 7), st.integers(0, 7), max_size=4))
def test_reattaching_changes_all_arcs_or_none_and_keeps_the_sentences(arcs):
    old = [1, 2, 4, 4, 4, 6, 6, 6]
    deps = ["ROOT" if head == word else "dep" for word, head in enumerate(old)]
    doc = Doc(Vocab(), words=list("abcdefgh"), heads=old, deps=deps)
    applied = reattach(doc, {word: (head, deps[word]) for word, head in arcs.items()})
    assert [token.head.i for token in doc] == [arcs.get(i, head) if applied else head for i, head in enumerate(old)]
    assert [(sentence.start, sentence.root.i) for sentence in doc.sents] == [(0, 4), (5, 6)]
    assert [len(list(doc[root].subtree)) for root in (4, 6)] == [5, 3]
