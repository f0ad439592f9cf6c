"""The paper's method, on cases small enough to work out by hand."""

import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_adjdep.counts import NOUN_NOUN, PairCounts
from spacy_adjdep.decision_list import ALWAYS, DecisionList, clauses
from spacy_adjdep.evaluation.measures import answers, applicability, precision
from spacy_adjdep.evaluation.paper import by_noun_counts
from spacy_adjdep.occurrences import parse_phrase
from spacy_adjdep.phrases import word_facts
from spacy_adjdep.training.induction import (
    PAPER_TEMPLATES,
    bootstrap,
    by_likelihood,
    by_type,
    count_rules,
    make_rule,
)
from spacy_adjdep.training.labels import Labelled


def facts(words):
    return dict(zip(("N1", "A", "N2"), words.split(), strict=True))


CASES = [
    (facts("象 長い 鼻"), "N2"),
    (facts("髪 長い 少女"), "N1"),
    (facts("髪 黒い 猫"), "N1"),
    (facts("村 古い 寺"), "N2"),
]


def test_a_phrase_gives_six_rules_and_the_default():
    assert {str(rule) for rule in count_rules(CASES[:1], PAPER_TEMPLATES)} == {
        f"{condition} → N2"
        for condition in (
            "A=長い",
            "N1=象",
            "N2=鼻",
            "A=長い & N1=象",
            "A=長い & N2=鼻",
            "N1=象 & N2=鼻",
            "default",
        )
    }


def test_dl_l_sorts_by_score_and_drops_redundant_rules():
    rules = by_likelihood(CASES).rules
    assert str(rules[0]) == "N1=髪 → N1"
    assert rules[0].score == pytest.approx(math.log(2.5 / 0.5))
    assert [str(rule) for rule in rules if "N1=髪" in str(rule)] == ["N1=髪 → N1"]


def test_dl_t_sorts_by_type():
    assert list({rule.template: None for rule in by_type(CASES).rules}) == [*PAPER_TEMPLATES, "default"]
    assert str(by_type(CASES).decide(facts("髪 古い 寺"))) == "A=古い & N2=寺 → N2"
    assert str(by_likelihood(CASES).decide(facts("髪 古い 寺"))) == "N1=髪 → N1"


@pytest.mark.parametrize("induce", [by_likelihood, by_type])
def test_rules_below_the_default_are_dropped(induce):
    cases = [(facts("村 古い 寺"), "N2")] * 9 + [(facts("髪 黒い 猫"), "N1")]
    assert induce(cases).decide(facts("髪 黒い 猫")).condition == ALWAYS


WORDS = [" ".join(words) for words in product("ab", "cd", "ef")]


@given(st.lists(st.tuples(st.sampled_from(WORDS).map(facts), st.sampled_from(["N1", "N2"])), min_size=1))
def test_look_ups_and_pruning_agree_with_a_scan_of_every_rule(cases):
    *rules, default = count_rules(cases, PAPER_TEMPLATES)
    ordered = sorted(rules, key=lambda rule: (-rule.score, PAPER_TEMPLATES.index(rule.template)))
    ordered = [rule for rule in ordered if rule.score >= default.score] + [default]
    for phrase in map(facts, WORDS):
        first = next(rule for rule in ordered if set(clauses(rule.condition)) <= set(phrase.items()))
        assert by_likelihood(cases).decide(phrase) == by_likelihood(cases[::-1]).decide(phrase) == first


def test_bootstrapping_reaches_new_words():
    result = bootstrap(by_likelihood, CASES, [facts("髪 短い 少年"), facts("村 静か 夜")])
    assert by_likelihood(CASES).decide(facts("足 短い 犬")).label == "N2"
    assert result.rules.decide(facts("足 短い 犬")).label == "N1"
    assert (result.outcome, result.iterations) == ("converged", 1)


def test_bootstrapping_says_why_it_stopped():
    def contrary(cases):
        return DecisionList([make_rule(ALWAYS, "N1" if list(cases)[-1][1] == "N2" else "N2", 1, 0)])

    assert bootstrap(contrary, CASES, [facts("a b c")]).outcome == "oscillated"
    assert bootstrap(contrary, CASES, [facts("a b c")], max_iterations=1).outcome == "reached the limit"


def test_precision_leaves_out_the_default_rule():
    rows = [("髪 白い 人", "N1"), ("髪 美しい 艶", "N2"), ("山 高い 木", "N2"), ("庭 広い 家", "N1")]
    items = [Labelled((), parse_phrase(*words.split()), label, 0) for words, label in rows]
    given_answers = answers(lambda phrase: by_likelihood(CASES).decide(word_facts(phrase)), items)
    assert (precision(given_answers).value, precision(given_answers).n) == (0.5, 2)
    assert applicability(given_answers).value == 0.5


def test_noun_noun_counts():
    counts = PairCounts.empty().plus({(NOUN_NOUN, "象", "鼻"): 3}).plus({(NOUN_NOUN, "鼻", "象"): 1})
    assert by_noun_counts(parse_phrase("象", "長い", "鼻"), counts).label == "N2"
    assert by_noun_counts(parse_phrase("鼻", "長い", "象"), counts).label == "N1"
    assert by_noun_counts(parse_phrase("髪", "長い", "少女"), counts).condition == ALWAYS
