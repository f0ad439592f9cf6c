import json
import pickle
from math import log1p

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ncbracket.crosslingual.aligned import Aligned
from spacy_ncbracket.crosslingual.counts import Counts
from spacy_ncbracket.crosslingual.table import PAIR_FEATURES, Table, shipped_table
from spacy_ncbracket.crosslingual.trie import Trie, lay_out
from spacy_ncbracket.crosslingual.trust import Trust, node_scores, triples
from spacy_ncbracket.crosslingual.trust_learning import joins_left, learn_trust
from spacy_ncbracket.labelled import Labelled
from spacy_ncbracket.trees import all_trees, nodes
from spacy_nominals.errors import UserError

LEFT, RIGHT = all_trees(3)
TRUST = Trust({"any: valid left": 2.0, "any: valid right": -2.0})
KEY = ("oil", "price", "rise")
COMPOUNDS = [
    Aligned(("Oil", "price", "rises"), 5, {"de": ["2 der 0+1"], "fr": ["2 du 1 du 0"], "it": []}),
    Aligned(("oil", "price"), 3, {"de": ["0+1", "0+1"], "fr": ["1 du 0"], "it": []}),
    Aligned(("oil", "price", "rise"), 1, {"de": ["2 der 0+1"], "sv": ["1+2 for 0"]}),
    Aligned(("air", "traffic", "control", "centres"), 1, {"fr": ["3 de 2 du 1 0"]}),
    Aligned(("oil", "prices"), 400, {"sv": ["0+1"]}),
]
seeded = settings(derandomize=True, deadline=None)


def table_of(compounds):
    return Table.from_counts(Counts().add(compounds), TRUST)


def best(table, key):
    scores = table.node_scores(key)
    return max(all_trees(len(key)), key=lambda tree: sum(scores.get(node, 0) for node in nodes(tree)))


def test_look_ups():
    table = table_of(COMPOUNDS)
    assert table.evidence(KEY)["trees"] == {"[[oil price] rise]": ["de"], "[oil [price rise]]": ["sv"]}
    assert json.loads(json.dumps(table.evidence(KEY)))["layouts"]["de"] == {"2 der 0+1": 2}
    assert table.rank(KEY, "fast") == [(LEFT, 2), (RIGHT, 2)]
    assert best(table, KEY) == best(table, ("air", "traffic", "control")) == LEFT
    assert list(table.compounds()) == [KEY, ("air", "traffic", "control", "center")]


def test_pair_features():
    counts = {"languages": 2, "occurrences": 103, "translations": 5, "one_word": 3, "linked": 1}
    assert table_of(COMPOUNDS[1::3]).pair_features("oil", "price") == tuple(
        log1p(counts.get(name, 0)) for name in PAIR_FEATURES
    )
    inside = table_of(COMPOUNDS[:1])
    assert inside.pair_features("oil", "price")[PAIR_FEATURES.index("together")] > 0
    assert inside.pair_features("price", "rise")[PAIR_FEATURES.index("split")] > 0


@pytest.mark.parametrize("key", [("oil", "rise", "price"), ("tea", "price", "rise"), KEY * 10])
@pytest.mark.parametrize("compounds", [COMPOUNDS, []])
def test_unknown_keys(compounds, key):
    table = Table.from_bytes(table_of(compounds).to_bytes())
    assert (table.node_scores(key), table.rank(key, "sast"), table.evidence(key)) == (None, None, {})
    assert table.pair_features("price", "oil") == (0,) * len(PAIR_FEATURES)


def test_a_run_that_every_translation_pulls_apart_is_left_out():
    loose = Aligned(KEY, 2, {"de": ["2 * * 0+1"], "fr": ["1 du 0 , 2"], "it": []})
    assert table_of([loose]).sizes["compounds"] == 0


def test_repeats_do_not_drown_other_languages():
    votes = {"de": ["1+2 fur 0"] * 8, "da": ["2 af 0+1"], "sv": ["2 av 0+1"], "nl": ["2 van 0+1"]}
    assert best(table_of([Aligned(KEY, 1000, votes)]), KEY) == LEFT


@seeded
@given(st.permutations(COMPOUNDS), st.integers(0, len(COMPOUNDS)))
def test_merging_gives_the_table_of_all_the_text(compounds, cut):
    merged = table_of(compounds[:cut]).merge(table_of(compounds[cut:]))
    assert merged.to_bytes() == table_of(COMPOUNDS).to_bytes()


def test_round_trips_and_damage():
    table = table_of(COMPOUNDS)
    for copy in Table.from_bytes(table.to_bytes()), pickle.loads(pickle.dumps(table)):
        assert copy.node_scores(KEY) == table.node_scores(KEY)
        assert copy.evidence(KEY) == table.evidence(KEY)
    with pytest.raises(UserError, match="damaged"):
        Table.from_bytes(table.to_bytes()[:-40])


KEYS = st.lists(st.sampled_from("abcd"), min_size=2, max_size=4).map(tuple)


@seeded
@given(st.lists(KEYS), KEYS)
def test_the_trie_agrees_with_a_list(keys, probe):
    entries, *arrays = lay_out(keys)
    trie = Trie([key[0] for key in entries if len(key) == 1], *arrays)
    assert trie.entries() == entries
    assert [entries[trie.find(key)] for key in keys] == keys
    assert trie.find(probe) == (entries.index(probe) if probe in entries else -1)


@seeded
@given(st.integers(3, 6), st.randoms())
def test_node_scores_add_up_to_the_scores_of_a_trees_triples(length, random):
    scores = [random.uniform(-3, 3) for _ in triples(length)]
    by_node = node_scores(scores, length)
    for tree in all_trees(length):
        signed = [s if joins_left(tree, t) else -s for s, t in zip(scores, triples(length), strict=True)]
        expected = sum(signed) * (length - 2) / len(signed) / 2
        assert sum(by_node.get(node, 0) for node in nodes(tree)) == pytest.approx(expected)


def test_trust_goes_to_the_language_that_is_right():
    labels = [Labelled(("a", "b", str(number)), (all_trees(3)[number % 2],)) for number in range(80)]
    layouts = ["2 x 0+1", "1+2 x 0"]
    translations = {
        label.key: {("de", layouts[number % 2]): 1, ("fi", layouts[number // 2 % 2]): 1}
        for number, label in enumerate(labels)
    }
    trust = learn_trust(labels, translations)
    assert trust.triple_scores({("de", layouts[1]): 1, ("fi", layouts[0]): 1}, 3)[0] < -0.5


def test_the_shipped_table():
    assert best(shipped_table(), ("human", "right", "violation")) == LEFT
    assert best(shipped_table(), ("default", "font", "size")) == RIGHT
    assert best(shipped_table(), ("air", "traffic", "control")) == LEFT
