import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_nominals.errors import UserError

SENTENCE = "鼻の長い象を見た。"


@pytest.mark.parametrize(
    "text",
    ["ﾃﾞｻﾞｲﾝの美しいｶﾒﾗを3,000円で買った…。", "New York の　高い\nビル ", "使いやすくない国家公務員宿舎"],
)
def test_agrees_with_spacys_tokenizer(nlp, text):
    def described(doc):
        return [(token.text_with_ws, token.tag_, token.lemma_, token.norm_) for token in doc]

    assert described(nlp(text)) == described(spacy.blank("ja")(text))


def test_a_megabyte(nlp):
    repeats = 2**20 // len(SENTENCE.encode()) + 1
    doc = nlp(SENTENCE * repeats)
    spans = doc.spans["adjdep"]
    assert [span.start_char for span in spans] == list(range(0, repeats * len(SENTENCE), len(SENTENCE)))
    assert spans[-1][2]._.sem_head == spans[-1][0]


@pytest.mark.parametrize("filler", ["㍿" * 6000, "ﷺ" * 2100, "猫" * 20_000, "\n" * 1_000_001], ids=range(4))
def test_text_past_sudachis_and_spacys_limits(nlp, heads, filler):
    text = f"{filler}。{SENTENCE}"
    doc = nlp(text)
    assert doc.text == text
    assert heads(doc) == [("長い", "鼻")]


def test_a_lone_surrogate_is_named(nlp):
    with pytest.raises(UserError, match="surrogate"):
        nlp("鼻の\ud800長い象")


def test_threads(nlp, heads):
    texts = [f"{number}頭の大きな象と{SENTENCE * (number % 5)}" for number in range(400)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: heads(nlp(text)), texts)) == [heads(nlp(text)) for text in texts]


def test_pickle(nlp, heads):
    assert heads(pickle.loads(pickle.dumps(nlp))(SENTENCE)) == [("長い", "鼻")]


def test_strings_outlive_a_memory_zone(nlp):
    with nlp.memory_zone():
        nlp("躑躅が萎れた")
    assert [token.lemma_ for token in nlp("躑躅が萎れた")] == ["躑躅", "が", "萎れる", "た"]
