import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, Span
from spacy.training import Example

import spacy_ncbracket
from spacy_nominals.errors import UserError

TEXT = "They gave the school bus drivers a rise."


@pytest.fixture(scope="module", params=["load", "en_core_web_sm"])
def nlp(request):
    if request.param == "load":
        return spacy_ncbracket.load()
    host = request.getfixturevalue("en_core_web_sm")()
    host.add_pipe("ncbracket")
    return host


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("ncbracket", config=config)
    return nlp


def trees(doc):
    return [str(span._.ncbracket) for span in doc.spans["ncbracket"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They reported human rights violations.", ["[[human rights] violations]"]),
        ("She bought a plastic water bottle.", ["[plastic [water bottle]]"]),
        (TEXT, ["[[school bus] drivers]"]),
        (TEXT.replace("bus ", "bus\n"), ["[[school bus] drivers]"]),
        (TEXT.replace("school ", "school  "), ["[[school bus] drivers]"]),
        ("The e-mail server password expired.", ["[[e-mail server] password]"]),
        ("They cut long-term health care costs.", ["[long-term [[health care] costs]]"]),
        ("They tested the polymerase chain reaction (PCR) kit.", ["[polymerase [chain reaction]]"]),
        ("She visited the control centres yesterday.", []),
        ("the children's hospital waiting list", ["[hospital [waiting list]]"]),
        ("", []),
        ("\n", []),
    ],
)
def test_sentences(nlp, text, expected):
    assert trees(nlp(text)) == expected


def test_heads_subcompounds_and_label(nlp):
    (span,) = nlp("The e-mail server password expired.").spans["ncbracket"]
    assert [(t.text, t._.sem_head.text) for t in span if t._.sem_head] == [("mail", "server"), ("server", "password")]
    assert [(type(part), part.text) for part in span._.ncbracket.subcompounds] == [(Span, "e-mail server")]
    assert span.label_ == "[[0 1] 2]"


def test_a_keyword_list_gives_nothing():
    nlp = blank()
    (doc,) = nlp.pipe([Doc(nlp.vocab, ["table"] * 500, tags=["NN"] * 500)])
    assert trees(doc) == []


def test_a_long_string_of_marks_is_one_token():
    assert len(spacy_ncbracket.load()("(" * 1000)) == 1


def test_adjectives_are_an_option():
    text = "They paid for the solar panel installation."
    assert trees(spacy_ncbracket.load()(text)) == []
    assert trees(spacy_ncbracket.load(adjectives=True)(text)) == ["[[solar panel] installation]"]


def test_threads(nlp):
    texts = [TEXT, "The e-mail server password expired."] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(map(trees, pool.map(nlp, texts))) == [trees(nlp(text)) for text in texts]


def test_pipeline_checks():
    renamed = spacy_ncbracket.load()
    renamed.rename_pipe("ncbracket", "brackets")
    assert trees(renamed(TEXT)) == ["[[school bus] drivers]"]
    with pytest.raises(UserError, match=r'add_pipe\("ncbracket_tagger"'):
        blank()(TEXT)
    with pytest.raises(UserError, match="language 'en', not 'ja'"):
        spacy.blank("ja").add_pipe("ncbracket")
    with pytest.raises(UserError, match="method must be one of"):
        blank(method="slow")
    with pytest.raises(UserError, match="put a parser before"):
        spacy_ncbracket.load(set_heads=True)(TEXT)


def test_overrides_are_saved_with_the_pipeline(tmp_path):
    (tmp_path / "own.txt").write_text("\ufeffschool [bus driver]\r\n")
    nlp = spacy_ncbracket.load()
    nlp.get_pipe("ncbracket").load_overrides(tmp_path / "own.txt")
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "own.txt").unlink()
    copies = (
        spacy.load(tmp_path / "saved"),
        spacy_ncbracket.load().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    )
    for copy in copies:
        assert trees(copy(TEXT)) == ["[school [bus drivers]]"]
        assert copy.get_pipe("ncbracket").bracket("brass lamp base") == spacy_ncbracket.bracket("brass lamp base")
    assert str(spacy_ncbracket.bracket("school bus drivers")) == "[[school bus] drivers]"
    model = tmp_path / "saved" / "ncbracket" / "model.zip"
    model.write_bytes(model.read_bytes()[:1000])
    with pytest.raises(UserError, match=r"model\.zip: damaged"):
        spacy.load(tmp_path / "saved")


def test_initializing_with_no_gold_keeps_the_shipped_model():
    nlp = spacy_ncbracket.load()
    nlp.initialize()
    assert nlp.get_pipe("ncbracket").bracketer.own_ranker is None


def test_scores_compare_characters_and_count_a_missed_compound_as_wrong():
    nlp = spacy_ncbracket.load()
    examples = []
    for text, start, label in [
        (TEXT, 3, "left"),
        (TEXT, 3, "right"),
        (TEXT, 3, "both"),
        ("We ran very far.", 1, "left"),
    ]:
        gold = Doc(nlp.vocab, text.split())
        gold.spans["ncbracket"] = [Span(gold, start, start + 3, label)]
        examples.append(Example(nlp.make_doc(gold.text), gold))
    scores = nlp.evaluate(examples)
    assert (scores["ncbracket_acc"], scores["ncbracket_p"], scores["ncbracket_r"]) == (0.5, 1.0, 0.75)


def parsed(nlp, heads, label="compound"):
    words, tags = ["the", "school", "bus", "drivers", "left"], ["DT", "NN", "NN", "NNS", "VBD"]
    return nlp(Doc(nlp.vocab, words, tags=tags, heads=heads, deps=["det", label, label, "nsubj", "ROOT"]))


@pytest.mark.parametrize(
    ("config", "head"),
    [({}, 3), ({"set_heads": True}, 2), ({"set_heads": True, "min_head_probability": 1.0}, 3)],
)
def test_the_parse_changes_only_when_asked_and_confident(config, head):
    assert [token.head.i for token in parsed(blank(**config), [3, 3, 3, 4, 4])] == [3, head, 3, 4, 4]


def test_the_dependency_matcher_sees_the_repair():
    nlp = blank(set_heads=True)
    matcher = DependencyMatcher(nlp.vocab)
    bus = {"RIGHT_ID": "bus", "RIGHT_ATTRS": {"ORTH": "bus"}}
    matcher.add(
        "kind", [[bus, {"LEFT_ID": "bus", "REL_OP": ">", "RIGHT_ID": "kind", "RIGHT_ATTRS": {"DEP": "compound"}}]]
    )
    assert [tokens for _, tokens in matcher(parsed(nlp, [3, 3, 3, 4, 4]))] == [[2, 1]]


def test_a_flat_name_keeps_its_arcs():
    assert [token.head.i for token in parsed(blank(set_heads=True), [3, 3, 3, 4, 4], "flat")] == [3, 3, 3, 4, 4]


@given(data=st.data(), tags=st.lists(st.sampled_from(["NN", "NN", "NNP", "JJ", "VB", "HYPH"]), min_size=1, max_size=9))
def test_any_tags_and_parse_stay_one_tree_with_no_change_outside(data, tags):
    nlp = REPAIRING
    heads = [data.draw(st.integers(word + 1, len(tags) - 1)) for word in range(len(tags) - 1)] + [len(tags) - 1]
    words = ["-" if tag == "HYPH" else data.draw(st.sampled_from(["oil", "price", "rise"])) for tag in tags]
    spaces = ["-" not in words[word : word + 2] for word in range(len(words))]
    deps = ["compound"] * (len(tags) - 1) + ["ROOT"]
    doc = nlp(Doc(nlp.vocab, words, spaces, tags=tags, heads=heads, deps=deps))
    inside = {token.i for span in doc.spans["ncbracket"] for token in span[:-1]}
    assert all(token.head.i == heads[token.i] for token in doc if token.i not in inside)
    assert len(list(doc[-1].subtree)) == len(doc)
    assert len(list(doc.sents)) == 1


REPAIRING = blank(set_heads=True, adjectives=True, min_head_probability=0.0)


@given(st.lists(st.sampled_from(["the", "oil", "price", "control", "centres", "-", "\n"]) | st.text(max_size=4)))
def test_any_text(nlp, pieces):
    text = " ".join(pieces)
    doc = nlp(text)
    assert doc.text == text
    for span in doc.spans["ncbracket"]:
        assert sum(probability for _, probability in span._.ncbracket.ranked) == pytest.approx(1)
        assert all(span.start <= token._.sem_head.i < span.end for token in span if token._.sem_head)
    first = trees(doc)
    assert trees(nlp.get_pipe("ncbracket")(doc)) == trees(nlp(text)) == first
