"""What must hold in the base install too."""

import subprocess
import sys

import numpy as np
import pytest

import spacy_adjdep
import spacy_ncbracket
from spacy_adjdep.second_opinion import SHIPPED_ADAPTERS as JAPANESE
from spacy_ncbracket.second_opinion import SHIPPED_ADAPTERS as ENGLISH
from spacy_ncbracket.second_opinion import lesson, question
from spacy_ncbracket.trees import all_trees
from spacy_nominals.errors import UserError
from spacy_nominals.transformer.adapters import Adapters
from spacy_nominals.transformer.questions import Lesson, Question
from spacy_nominals.transformer.training import Trial, fit_weights, in_sentences

LEFT, RIGHT = TREES = all_trees(3)


def test_the_default_path_does_not_import_the_network():
    script = """
import sys, spacy_adjdep.cli, spacy_ncbracket.cli
spacy_adjdep.load()("髪の長い少女"), spacy_ncbracket.load()("They paid the school bus drivers.")
print(*sorted(name for name in sys.modules if name.startswith("spacy_nominals.transformer.")))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.rpartition(".")[2] for name in loaded} == {"adapters", "commands", "opinion", "questions"}


@pytest.mark.parametrize("package", [spacy_adjdep, spacy_ncbracket])
def test_a_missing_extra_is_named(package, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_transformers", None)
    with pytest.raises(UserError, match=r"needs the \[transformers\] extra"):
        package.load(transformer=True)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"encoder": "folder"}, "only with the transformer"),
        ({"transformer": True, "ask_below": 2.0}, "0 and 1"),
    ],
)
def test_bad_settings_are_refused(config, message):
    with pytest.raises(UserError, match=message):
        spacy_ncbracket.load(**config)


@pytest.mark.parametrize(("path", "component"), [(ENGLISH, "ncbracket"), (JAPANESE, "adjdep")])
def test_shipped_adapters_are_small_and_save_the_same(path, component):
    adapters = Adapters.read(path)
    assert adapters.component == component
    assert adapters.to_bytes() == path.read_bytes()
    assert path.stat().st_size < 3 * 2**20


@pytest.mark.parametrize(
    ("text", "width", "before", "after"),
    [
        ("It rained. Then the X fell. We left.", 40, "Then the", " fell."),
        ("An unusually steep X frightened everybody", 14, "steep", " frightened"),
        ("Heading\n\nthe\n  X\nfell", 40, "the", " fell"),
        ("雨だった。昨日、Xを見た。帰った。", 12, "昨日、", "を見た。"),
        ("a very long X story", 0, "", ""),
    ],
)
def test_context_is_whole_words_of_one_sentence(text, width, before, after):
    placed = Question(("X",), ()).within(text, text.index("X"), text.index("X") + 1, width)
    assert (placed.before, placed.after) == (before, after)


@pytest.mark.parametrize("words", ["Oil Price Rise", "OIL PRICE RISE"])
def test_a_heading_is_read_in_lower_case(words):
    assert question(tuple(words.split()), TREES) == question(("oil", "price", "rise"), TREES)


def test_lessons_are_placed_in_the_first_sentence_with_their_very_words():
    lessons = [lesson(tuple(words.split()), [(LEFT, 1.0)]) for words in ("oil price rise", "bus lane camera")]
    sentences = [
        "Oil price rises hurt.",
        "Two oil price rises hurt.",
        "An oil price rise hurts.",
        "No oil price rise.",
    ]
    placed = in_sentences(lessons, sentences, 40)
    assert [item.question.text for item in placed] == ["An oil price rise hurts.", " bus lane camera"]


def test_weights_follow_whichever_model_is_right():
    random = np.random.default_rng(0)
    truth = random.uniform(0.1, 0.9, 600)
    labels = random.random(600) < truth
    trials = [
        Trial(Lesson(Question((), ()), [float(label), float(not label)]), np.array([noise, 1 - noise]), [])
        for label, noise in zip(labels, random.uniform(0.1, 0.9, 600), strict=True)
    ]
    fitted = fit_weights(Adapters("ncbracket", "any", 1, 0), trials, np.log([truth, 1 - truth]).T, 1.0)
    assert (fitted.own_weight, fitted.fast_weight) == pytest.approx((1, 0), abs=0.2)
