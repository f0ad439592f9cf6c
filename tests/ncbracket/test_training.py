import numpy as np
import pytest
from scipy.special import log_softmax

from spacy_ncbracket.bracketer import Bracketer
from spacy_ncbracket.crosslingual.table import shipped_table
from spacy_ncbracket.features import SOURCES, arc_features
from spacy_ncbracket.labelled import Labelled, Memory
from spacy_ncbracket.ranker import EITHER, Ranker, shipped_ranker
from spacy_ncbracket.training import fitting
from spacy_ncbracket.training.association import Association
from spacy_ncbracket.training.lessons import Lesson, make_groups
from spacy_ncbracket.training.train import adapt
from spacy_ncbracket.trees import all_trees, parse_readings


def labelled(*lines):
    return [Labelled(*parse_readings(line)) for line in lines]


def groups_of(items, known=()):
    return make_groups(map(Lesson.of, items), shipped_ranker().lexicon, known, shipped_table())


def test_training_and_annotating_score_trees_alike():
    ranker, words = shipped_ranker(), ("air", "traffic", "control", "zebra")
    (group,) = groups_of([Labelled(words, all_trees(4)[:1])])
    # Training leaves one fold of the label counts out, so give it those that annotating uses.
    group = group._replace(features=arc_features([words], ranker.lexicon, ranker.memory.pairs, shipped_table()))
    expected = np.exp(log_softmax(fitting.tree_scores(ranker.network, group)[0]))
    ranking = dict(Bracketer().bracket(words).ranking)
    assert [ranking[tree] for tree in all_trees(4)] == pytest.approx(expected, abs=1e-4)


def test_a_compounds_own_label_is_not_among_its_inputs():
    items = labelled("[oil price] rise")
    (group,) = groups_of(items, items)
    assert not group.features[..., SOURCES == "labelled"].any()


def test_gradients_match_finite_differences():
    batch = groups_of(labelled("[air traffic] control | air [traffic control]", "[oil price] [rise plan]"))
    settings = fitting.Settings(batch_size=1, vector_dropout=0.0, hidden_dropout=0.0)
    rng = np.random.default_rng(0)
    network = fitting.Network(*(array.astype(float) for array in fitting._random_network(4, rng)))

    def loss():
        total = 0.0
        for group in batch:
            either = network(group.features)[..., EITHER]
            total += (np.logaddexp(0, either) - group.either * either).sum()
            total -= (log_softmax(fitting.tree_scores(network, group), axis=1) * group.targets).sum()
        return total

    gradients = fitting._gradients(network, batch, np.zeros(len(SOURCES)), np.ones(len(SOURCES)), settings, rng)
    for weights, gradient in zip(network, gradients, strict=True):
        direction, before = rng.normal(size=weights.shape), loss()
        weights += 1e-7 * direction
        assert (loss() - before) / 1e-7 == pytest.approx((gradient * direction).sum(), rel=1e-2, abs=1e-4)


def test_adapting_learns_from_labels_and_keeps_what_it_knew():
    shipped = shipped_ranker()
    small = Ranker(shipped.lexicon, Memory.of(shipped.memory.compounds()[::20]), shipped.network)
    heads = ["valve", "report", "sensor", "budget", "cable", "filter", "team", "index"]
    adapted = adapt(small, shipped_table(), labelled(*(f"[zorp blick] {head}" for head in heads), "ice [cream van]"))
    before, after = Bracketer(own_ranker=small), Bracketer(own_ranker=adapted)
    left = all_trees(3)[0]
    assert dict(after.bracket("zorp blick room").ranking)[left] > dict(before.bracket("zorp blick room").ranking)[left]
    assert (str(after.bracket("ice cream vans")), after.bracket("ice cream vans").source) == (
        "[ice [cream vans]]",
        "labelled",
    )
    assert str(after.bracket("bamboo fishing rod")) == "[bamboo [fishing rod]]"


def test_association_counts():
    counts = Association()
    counts.add_text(["The oil prices rose sharply.", "A rise in the oil price.", "The price of oil."])
    pair = ("oil", "price")
    assert [counts.pairs[column][pair] for column in ("adjacent", "final", "alone", "paraphrase")] == [2, 1, 1, 1]
