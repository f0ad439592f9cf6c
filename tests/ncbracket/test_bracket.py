import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ncbracket import bracket, bracket_many
from spacy_ncbracket.bracketer import Bracketer
from spacy_ncbracket.overrides import Overrides
from spacy_ncbracket.trees import MAX_WORDS, parse_tree
from spacy_nominals.errors import UserError

UNSEEN = "zebra crossing repaint schedule"
words = st.sampled_from(["air", "traffic", "control", "centres", "oil", "price"]) | st.text(min_size=1).filter(
    str.strip
)


def with_overrides(text):
    return Bracketer(overrides=Overrides.from_bytes(text.encode()))


@pytest.mark.parametrize(
    "tree",
    [
        "[[human rights] violations]",
        "[plastic [water bottle]]",
        "[[school bus] drivers]",
        "[polymerase [chain reaction]]",
        "[hospital [waiting list]]",
        "[[e-mail server] password]",
        "[[red wine] glass]",
        "[[solar panel] installation]",
        "[[energy efficiency] [action plan]]",
        "[bamboo [fishing rod]]",
        "[[ice cream] shortage]",
        "[water bottle]",
        "water",
    ],
)
def test_best_tree(tree):
    phrase = parse_tree(tree)[0]
    assert str(bracket(" ".join(phrase))) == str(bracket(phrase)) == tree


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("air traffic control centres", "air traffic control centers"),
        ("air traffic control centres", "air traffic control centre"),
        ("brass lamp base", '"Brass™ Lamp (Base)",'),
        ("harbour tyre recycling programmes", "HARBOR Tire Recycling program"),
    ],
)
def test_case_number_and_spelling_do_not_change_the_ranking(first, second):
    assert bracket(first).ranking == bracket(second).ranking


def test_readings_that_mean_the_same():
    result = bracket("tobacco advertising ban")
    assert result.indeterminate
    assert result.subcompounds == ["tobacco advertising", "advertising ban"]
    assert not bracket("plastic water bottle").indeterminate
    assert bracket("stainless steel kitchen knife").subcompounds == ["stainless steel", "kitchen knife"]


def test_a_compound_that_the_table_lacks_is_marked():
    assert (bracket(UNSEEN).source, bracket(UNSEEN).evidence) == ("parts", {})
    assert "fr" in bracket("air traffic control").evidence["trees"]["[[air traffic] control]"]


@pytest.mark.parametrize("method", ["fast", "sast", "lidst", "lindst"])
def test_a_plain_system_answers_where_it_can(method):
    result = Bracketer(method).bracket("air traffic control")
    assert (str(result), result.source) == ("[[air traffic] control]", method)
    assert Bracketer(method).bracket(UNSEEN) == bracket(UNSEEN)


@given(st.lists(words, min_size=1, max_size=9))
def test_any_words_get_a_distribution(phrase):
    result = bracket(phrase)
    probabilities = [probability for _, probability in result.ranked]
    assert sum(probabilities) == pytest.approx(1)
    assert probabilities == sorted(probabilities, reverse=True)
    assert result.readings[0] == result.tree
    assert result == bracket(phrase)


def test_many_at_once_are_as_one_at_a_time():
    phrases = [UNSEEN, "oil", "brass lamp base", UNSEEN, "garden hose nozzle"]
    for together, phrase in zip(bracket_many(phrases), phrases, strict=True):
        assert dict(together.ranked) == pytest.approx(dict(bracket(phrase).ranked), abs=1e-5)


def test_limits():
    assert len(bracket(["data"] * MAX_WORDS).words) == MAX_WORDS
    for phrase in (" ", ["data"] * (MAX_WORDS + 1), ["a", "", "b"]):
        with pytest.raises(UserError):
            bracket(phrase)


def test_the_users_tree_wins():
    result = with_overrides("# ours\n\nHuman [Right violation]  # odd\n").bracket("human rights violations")
    assert (result.ranked, result.source) == ([("[human [rights violations]]", 1.0)], "override")


def test_the_users_term_is_a_unit_wherever_it_occurs():
    result = with_overrides("bus drivers").bracket("school bus driver training")
    assert all("[bus driver]" in tree for tree, _ in result.ranked)
    assert (result.source, len(result.ranked)) == ("override", 2)


@pytest.mark.parametrize("line", ["[a b c] d", "[a b c", "word", "a b, c d", "a [b c]"])
def test_a_bad_override_names_its_line(tmp_path, line):
    (tmp_path / "own.txt").write_text(f"[a b] c\n{line}\n")
    with pytest.raises(UserError, match=r"own\.txt:2: "):
        Overrides.read(tmp_path / "own.txt")
