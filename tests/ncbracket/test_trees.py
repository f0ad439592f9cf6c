import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ncbracket.chart import best_trees
from spacy_ncbracket.labelled import Labelled
from spacy_ncbracket.trees import all_trees, format_tree, heads, nodes, parse_readings, parse_tree, subcompounds
from spacy_nominals.errors import UserError

LEFT, RIGHT = ((0, 1), 2), (0, (1, 2))
trees = st.integers(1, 7).flatmap(lambda length: st.sampled_from(all_trees(length)))


def test_the_number_of_trees_is_catalan():
    assert [len(set(all_trees(length))) for length in range(1, 8)] == [1, 1, 2, 5, 14, 42, 132]


def test_heads():
    assert heads(((0, 1), (2, 3))) == {0: 1, 1: 3, 2: 3}


def test_subcompounds_of_several_readings():
    words, readings = parse_readings("[[oil price] increase] strategy | oil [[price increase] strategy]")
    assert [" ".join(words[start:end]) for start, end in subcompounds(readings)] == [
        "oil price",
        "price increase",
        "oil price increase",
        "price increase strategy",
    ]


@given(trees)
def test_a_written_tree_reads_back(tree):
    assert parse_tree(format_tree(tree))[1] == tree


@given(st.text("[]ab |"))
def test_any_text_parses_or_is_refused(text):
    try:
        words, readings = parse_readings(text)
    except UserError:
        return
    assert all(len(heads(tree)) == len(words) - 1 for tree in readings)


@pytest.mark.parametrize(
    ("label", "readings"),
    [("[Oil prices] rise", [LEFT]), ("[0 [1 2]]", [RIGHT]), (" Right", [RIGHT]), ("both", [LEFT, RIGHT])],
)
def test_labels(label, readings):
    assert list(Labelled.parse("oil price rise", label).readings) == readings


@pytest.mark.parametrize("label", ["[gas price] rise", "oil price rise", "[oil price rise", "[0 1]", "up", ""])
def test_a_label_must_fit_its_compound(label):
    with pytest.raises(UserError):
        Labelled.parse("oil price rise", label)


@given(length=st.integers(1, 7), limit=st.integers(1, 50), random=st.randoms(use_true_random=False))
def test_the_chart_ranks_as_plain_enumeration_does(length, limit, random):
    scores = {node: random.randint(-3, 3) for tree in all_trees(length) for node in nodes(tree)}
    totals = {tree: sum(map(scores.get, nodes(tree))) for tree in all_trees(length)}
    ranked = best_trees(length, scores.get, limit)
    assert [score for _, score in ranked] == sorted(totals.values(), reverse=True)[:limit]
    assert all(totals[tree] == score for tree, score in ranked)
    assert len(dict(ranked)) == len(ranked)
