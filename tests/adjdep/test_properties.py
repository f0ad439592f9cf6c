from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_adjdep
from spacy_adjdep.matcher import find_matches
from spacy_adjdep.overrides import Overrides
from spacy_adjdep.phrases import adjective_term, noun_term
from spacy_adjdep.words import Word
from spacy_nominals.errors import UserError

PIECES = [
    *"ののののなでてた的性木髪象「」（）、。・ \n　㍿…",
    "長い",
    "高く",
    "静か",
    "ない",
    "とても",
    "大きな",
    "の高い",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)
KINDS = "名時数代式頭尾動副状可的いくか幹イクカ無莫連度なるだでにたてはの様過用「」（）・、_¶x"


@settings(max_examples=400)
@given(TEXTS)
def test_any_text(nlp, heads, text):
    doc = nlp(text)
    assert doc.text == text
    for span in doc.spans["adjdep"]:
        result = span._.adjdep
        assert span.start == result.n1.start < result.adj.start < result.n2.start < result.n2.end == span.end
        assert 0.5 <= result.probability <= 1
        assert result.head in [token._.sem_head for token in result.adj]
    first = doc.to_json(), heads(doc)
    assert (nlp(doc).to_json(), heads(doc)) == first


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*KINDS, "名の", "のい", "の状な", "名"]), max_size=30).map("".join))
def test_any_sequence_of_tags(kinds):
    words = [Word(kind, "名詞", kind, kind, kind) for kind in kinds]
    for match in find_matches(words):
        parts = [match.n1, *(adjective.whole for adjective in match.joined + match.further), match.n2]
        assert all(0 <= left.start < left.stop <= right.start < right.stop for left, right in pairwise(parts))
        assert noun_term(words[match.n1]).head and noun_term(words[match.n2]).head
        assert adjective_term(words[match.joined[0].stem]).head


@settings(max_examples=150)
@given(st.data())
def test_any_tokens_and_parse_stay_a_tree(nlp, data):
    text = "耳の大きな犬の長い散歩と象の細くて長い鼻"
    cuts = sorted({0, len(text), *data.draw(st.sets(st.integers(1, len(text) - 1)))})
    words = [text[start:end] for start, end in pairwise(cuts)]
    last = len(words) - 1
    before = [data.draw(st.integers(min(index + 1, last), last)) for index in range(len(words))]
    doc = Doc(nlp.vocab, words, [False] * len(words), heads=before, deps=["dep"] * last + ["ROOT"])
    component = spacy_adjdep.AdjectiveDependencyResolver(
        nlp, "adjdep", spans_key="adjdep", set_heads=True, min_head_probability=0, scorer=None
    )
    component(doc)
    movable = {token.i for span in doc.spans["adjdep"] for token in span._.adjdep.n1}
    assert {token.i for token in doc if token.head.i != before[token.i]} <= movable
    assert all(token.i == last or doc[last] in token.ancestors for token in doc)


@given(st.lists(st.sampled_from(["*", "N1", "髪", "長い", "#", "\n"]) | st.text(max_size=3)).map(" ".join))
def test_any_file_of_own_rules_loads_or_is_refused(text):
    try:
        overrides = Overrides.from_bytes(text.encode())
    except UserError as error:
        assert str(error).startswith("overrides:")
    else:
        assert Overrides.from_bytes(overrides.to_bytes()).lines == overrides.lines
