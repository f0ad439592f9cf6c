import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_ncbracket.finder import find_compounds
from spacy_ncbracket.tagger import tagging_pipeline
from spacy_ncbracket.trees import MAX_WORDS

VOCAB = spacy.blank("en").vocab
PROPERTY = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def found(doc, **options):
    return [" ".join(word.text for word in words) for words in find_compounds(doc, **options)]


def tagged(text):
    """A Doc from "word/TAG word/TAG", split at spaces. A word without a tag is a noun."""
    words, tags = zip(*((*token.split("/"), "NN")[:2] for token in text.split(" ")), strict=True)
    return Doc(VOCAB, words=list(words), tags=list(tags))


@pytest.fixture(scope="module", params=["shipped tagger", "en_core_web_sm"])
def nlp(request):
    if request.param == "shipped tagger":
        return tagging_pipeline()
    return pytest.importorskip("en_core_web_sm").load()


@pytest.mark.parametrize(
    ("text", "compounds"),
    [
        ("They gave the school bus drivers a rise.", ["school bus drivers"]),
        ("The e-mail server password expired.", ["e-mail server password"]),
        ("They cut long-term health care costs.", ["long-term health care costs"]),
        ("We made a follow-up phone call.", ["follow-up phone call"]),
        ("They sold the state-owned steel plant.", []),
        ("The input/output control system failed.", ["input/output control system"]),
        ("They tested the polymerase chain reaction (PCR) kit.", ["polymerase chain reaction"]),
        ("She visited the control centres yesterday.", []),
        ("I sent the letter yesterday afternoon.", []),
        ("Last week government officials met.", []),
        ("On Monday police officers closed the road.", []),
        ("They reopened the air traffic centre Friday night.", ["air traffic centre"]),
        ("We missed the Monday morning meeting.", ["Monday morning meeting"]),
        ("the children's hospital waiting list", ["hospital waiting list"]),
        ("We read the World Health Organization report.", ["World Health Organization report"]),
        ("We thanked Mr John Smith.", []),
        ("We thanked Prime Minister Tanaka.", []),
        ("They towed the oil tanker Aurora.", []),
        ("We met the football club owner Jane Doe.", ["football club owner"]),
        ("These are of course safety measures.", []),
        ("We like the way bus lanes are marked.", []),
        ("For three years food prices have risen.", []),
        ("air traffic control centres", ["air traffic control centres"]),
        ("The air traffic\ncontrol centres are closed.", ["air traffic control centres"]),
        ("The air traffic\r\n    control centres are closed.", ["air traffic control centres"]),
        ("The air  traffic control\u00a0centres are closed.", ["air traffic control centres"]),
        ("We discussed the air traffic\n\ncontrol centres", []),
        ("", []),
    ],
)
def test_raw_text(nlp, text, compounds):
    assert found(nlp(text)) == compounds


@pytest.mark.parametrize(
    ("text", "compounds"),
    [
        ("apples \n pears \n plums \n figs", []),
        ("fruit juice \n olive oil \n tea bags", []),
        ("price list \t unit cost", []),
        ("price list \n\t unit cost", ["price list unit cost"]),
        ("price list \r\n\r\n unit cost", []),
        ("price list \f unit cost", []),
        ("staff report \n Wage costs", []),
        ("World Health \n Organization report", ["World Health Organization report"]),
        ("% price rise", []),
        ("* oil price rise https:x", ["oil price rise"]),
        ("C++ source code", ["C++ source code"]),
        ("oil price - wage costs", []),
        ("somebody oil prices", []),
        ("MS Access database", ["MS Access database"]),
        ("blood vitamin C/NNP", ["blood vitamin C"]),
        ("oil price rise fears/XX", []),
    ],
)
def test_layout_and_words_that_are_not_nouns(text, compounds):
    assert found(tagged(text)) == compounds


@pytest.mark.parametrize(
    ("options", "compounds"),
    [
        ({}, []),
        ({"adjectives": True}, ["red wine glass"]),
        ({"min_words": 2}, ["wine glass", "tea cup"]),
        ({"adjectives": True, "min_words": 2}, ["red wine glass", "big old table", "tea cup"]),
    ],
)
def test_options(options, compounds):
    doc = tagged("red/JJ wine glass on/IN big/JJ old/JJ table by/IN tea cup full/JJ")
    assert found(doc, **options) == compounds


def test_coarse_tags_suffice():
    doc = Doc(VOCAB, words=["new", "London", "bus", "lanes"], pos=["ADJ", "PROPN", "NOUN", "NOUN"])
    assert found(doc) == ["London bus lanes"]
    assert found(doc, adjectives=True) == ["new London bus lanes"]


@pytest.mark.parametrize(
    ("heads", "deps", "compounds"),
    [
        ([0, 2, 0, 4, 0], "ROOT compound dative compound dobj", []),
        ([0, 2, 4, 4, 0], "ROOT compound compound compound dobj", ["bus drivers pay rises"]),
        ([0, 4, 1, 2, 0], "ROOT nsubj appos dep dobj", ["bus drivers pay rises"]),
    ],
)
def test_the_parse_only_says_where_phrases_end(heads, deps, compounds):
    words = ["give", "bus", "drivers", "pay", "rises"]
    doc = Doc(VOCAB, words=words, tags=["VB", *["NN"] * 4], heads=heads, deps=deps.split())
    assert found(doc) == compounds


@pytest.mark.parametrize(("length", "count"), [(MAX_WORDS, 1), (MAX_WORDS + 1, 0), (500, 0)])
def test_a_keyword_list_gives_nothing(length, count):
    assert len(found(tagged(" ".join(["price"] * length)))) == count


def check_well_formed(doc, adjectives, min_words):
    compounds = find_compounds(doc, adjectives=adjectives, min_words=min_words)
    end = 0
    for words in compounds:
        assert min_words <= len(words) <= MAX_WORDS
        assert words[0].start >= end
        end = words[-1].end
        inside = [token.i for token in doc[words[0].start : end] if not token.is_space]
        assert [token.i for word in words for token in word] == inside
        assert not set("()\t") & set("".join(word.text for word in words))
    return compounds


TOKENS = st.tuples(
    st.sampled_from(["oil", "Price", "up", "-", "/", "(", "\n", "\n\n", " ", "today", "Mr", "象"]),
    st.sampled_from(["NN", "NN", "NNS", "NNP", "JJ", "VB", "HYPH", "XX", ""]),
    st.booleans(),
)


@PROPERTY
@given(st.lists(TOKENS, min_size=1, max_size=40), st.booleans(), st.integers(2, 4))
def test_any_tags(tokens, adjectives, min_words):
    words, tags, spaces = map(list, zip(*tokens, strict=True))
    check_well_formed(Doc(VOCAB, words=words, spaces=spaces, tags=tags), adjectives, min_words)


@PROPERTY
@given(st.lists(st.sampled_from(["NN", "NNS", "JJ", "VB"]), min_size=1, max_size=MAX_WORDS))
def test_plain_words_give_exactly_the_maximal_runs(tags):
    runs = "".join("N" if tag[0] == "N" else " " for tag in tags).split()
    compounds = check_well_formed(Doc(VOCAB, words=["oil"] * len(tags), tags=tags), False, 3)
    assert list(map(len, compounds)) == [len(run) for run in runs if len(run) >= 3]


@settings(PROPERTY, max_examples=60)
@given(st.lists(st.text(max_size=6) | st.sampled_from([" oil price ", "rise", "-", "\n"])).map("".join))
def test_any_text(nlp, text):
    doc = nlp(text)
    check_well_formed(doc, True, 2)
    assert doc.text == text
