from collections import Counter
from itertools import chain, permutations
from math import prod
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ncbracket.crosslingual import systems
from spacy_ncbracket.crosslingual.metrics import precision_at, r_precision, recall_at
from spacy_ncbracket.crosslingual.systems import fast, lidst, lindst, sast, top_trees, valid_trees
from spacy_ncbracket.trees import all_trees, first_word, last_word

LEFT, RIGHT = all_trees(3)
CHAIN, HALVES = (((0, 1), 2), 3), ((0, 1), (2, 3))
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def at(*places):
    return [[] if place is None else [place] for place in places]


def votes(*languages):
    return [(positions, 1) for positions in languages]


def test_human_rights_violations():
    assert valid_trees(at(2, 2, 0)) == [LEFT]


def test_tobacco_advertising_ban_is_indeterminate():
    german, danish = at(2, 0, 0), at(2, 2, 0)
    assert valid_trees(german) == [RIGHT]
    for system in fast, sast, lindst:
        assert set(top_trees(system(3, votes(german, danish)))) == {LEFT, RIGHT}


def test_air_traffic_control_centres():
    french = at(5, 4, 2, 0)
    assert set(valid_trees(french)) == {CHAIN, HALVES}
    assert lidst(4, votes(french)) == []


def test_energy_efficiency_action_plan():
    spanish, german = at(5, 4, 2, 0), at(2, 2, 0, 0)
    assert fast(4, votes(spanish, german)) == [(HALVES, 2), (CHAIN, 1)]


def test_church_development_aid_projects():
    italian, german = at(1, 5, 3, 0), at(0, 1, 1, 1)
    inner_left, inner_right = (0, ((1, 2), 3)), (0, (1, (2, 3)))
    assert valid_trees(italian) == []
    assert ((1, 2), 3) in systems.valid_subtrees(italian)
    assert set(top_trees(fast(4, votes(italian, german)))) == {inner_left, inner_right}
    assert sast(4, votes(italian, german))[:2] == [(inner_left, 0.5), (inner_right, 0.25)]


def test_sast_ranks_by_zero_factors_when_no_tree_is_valid():
    assert fast(3, votes(at(0, 0, None))) == []
    assert top_trees(sast(3, votes(at(0, 0, None)))) == [LEFT]


def test_lidst_keeps_the_majority_and_lindst_the_rest():
    cast = votes(at(2, 2, 0), at(3, 2, 0), at(2, 0, 0))
    assert lidst(3, cast) == [(LEFT, 2)]
    assert lindst(3, cast) == [(LEFT, 2), (RIGHT, 1)]


def test_baselines():
    assert top_trees(systems.freq(3, Counter({RIGHT: 2, LEFT: 1}))) == [RIGHT]
    assert r_precision(systems.chance(4), [CHAIN, HALVES], 4) == pytest.approx(2 / 5)


def distance(tree, positions):
    if isinstance(tree, int):
        return 0
    left, right = ([*chain(*positions[first_word(side) : last_word(side) + 1])] for side in tree)
    return min(abs(p - q) for p in left for q in right)


def subtrees(tree):
    return [] if isinstance(tree, int) else [tree, *subtrees(tree[0]), *subtrees(tree[1])]


def valid_by_definition(tree, positions):
    return all(positions[first_word(tree) : last_word(tree) + 1]) and all(
        distance(child, positions) <= distance(node, positions) for node in subtrees(tree) for child in node
    )


def languages_for(length):
    positions = st.lists(st.lists(st.integers(0, 6), max_size=2), min_size=length, max_size=length)
    return st.lists(positions, min_size=1, max_size=4)


@seeded
@given(st.integers(3, 5).flatmap(languages_for))
def test_the_chart_agrees_with_enumeration(languages):
    length = len(languages[0])

    def frequency(tree):
        return sum(valid_by_definition(tree, positions) for positions in languages)

    def by_definition(tree):
        shares = [frequency(subtree) / len(languages) for subtree in subtrees(tree)]
        return -shares.count(0), round(prod(filter(None, shares)), 9)

    assert dict(fast(length, votes(*languages))) == {t: frequency(t) for t in all_trees(length) if frequency(t)}
    expected = [by_definition(tree) for tree, _ in sast(length, votes(*languages))]
    assert expected == sorted(map(by_definition, all_trees(length)), reverse=True)


@seeded
@given(
    st.dictionaries(st.sampled_from(all_trees(4)), st.integers(1, 3)),
    st.sets(st.sampled_from(all_trees(4)), min_size=1),
    st.integers(1, 5),
)
def test_ties_score_the_mean_over_their_orders(scores, gold, k):
    def is_sorted(order):
        values = [scores.get(tree, 0) for tree in order]
        return values == sorted(values, reverse=True)

    hits = fmean(len(gold.intersection(order[:k])) for order in filter(is_sorted, permutations(all_trees(4))))
    ranking = systems.ranked(scores.items())
    assert precision_at(ranking, gold, 4, k) == pytest.approx(hits / k)
    assert recall_at(ranking, gold, 4, k) == pytest.approx(hits / len(gold))
