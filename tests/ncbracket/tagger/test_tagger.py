import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_ncbracket.finder import find_compounds
from spacy_ncbracket.tagger import tagging_pipeline
from spacy_ncbracket.tagger.component import FACTORY
from spacy_ncbracket.tagger.model import SHIPPED_PATH
from spacy_nominals.errors import UserError
from spacy_nominals.modelfile import ModelFormat

TEXTS = [
    "The city water supply failed twice.",
    "",
    "reports",
    " \n",
    "Prices rise.\n\nPrice rises hurt the zorblat export trade.",
    "Bank Loan Costs Hit Family Budgets",
]


@pytest.fixture(scope="module")
def nlp():
    return tagging_pipeline()


def tags(docs):
    return [[token.tag_ for token in doc] for doc in docs]


def test_every_token_gets_a_penn_tag(nlp):
    assert tags([nlp("She sold  the old cars.")]) == [["PRP", "VBD", "_SP", "DT", "JJ", "NNS", "."]]


@pytest.mark.parametrize("case", [str, str.upper, str.capitalize])
@pytest.mark.parametrize(
    ("headline", "compound"),
    [
        ("Air Traffic Control Centres Face Staff Shortages", "air traffic control centres"),
        ("Oil Price Rise Hits Airline Profits", "oil price rise"),
        ("Trade Union Leader Attacks Pension Reform", "trade union leader"),
        ("Water Company Bosses Promise Price Cuts", "water company bosses"),
        ("Energy Efficiency Action Plan", "energy efficiency action plan"),
    ],
)
def test_the_verb_of_a_headline_is_in_no_compound(nlp, case, headline, compound):
    compounds = find_compounds(nlp(case(headline)))
    assert [" ".join(word.text.lower() for word in words) for words in compounds] == [compound]


@pytest.mark.parametrize("batch_size", [1, 4, 1000])
def test_batches_do_not_change_tags(nlp, batch_size):
    assert tags(nlp.pipe(TEXTS * 30, batch_size=batch_size)) == tags(map(nlp, TEXTS)) * 30


def test_paragraphs_of_a_long_document_are_tagged_as_if_alone(nlp):
    paragraph = "Bank loan costs hit family budgets " + "and rise " * 9 + "again\n\n"
    assert tags([nlp(paragraph * 400)])[0] == tags([nlp(paragraph)])[0] * 400


def test_a_document_may_pass_spacys_usual_limit(nlp):
    assert len(find_compounds(nlp("The electricity distribution infrastructure deteriorated. " * 20_000))) == 20_000


def test_threads(nlp):
    with ThreadPoolExecutor(4) as pool:
        assert tags(pool.map(nlp, TEXTS * 50)) == tags(map(nlp, TEXTS)) * 50


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(nlp, method):
    script = f"""
import multiprocessing
from spacy_ncbracket.tagger import tagging_pipeline
multiprocessing.set_start_method({method!r})
docs = tagging_pipeline().pipe({TEXTS!r}, n_process=2, batch_size=2)
print([[token.tag_ for token in doc] for doc in docs])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=120)
    assert result.stdout.strip() == str(tags(map(nlp, TEXTS)))


def test_memory_zones(nlp):
    fresh = tagging_pipeline()
    for _ in range(2):
        with fresh.memory_zone():
            assert tags(fresh.pipe(TEXTS)) == tags(nlp.pipe(TEXTS))
    assert tags(fresh.pipe(TEXTS)) == tags(nlp.pipe(TEXTS))


def test_saving_pickling_and_initialising_keep_the_tags(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    initialised = tagging_pipeline()
    initialised.initialize()
    restored = tagging_pipeline().from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), restored, pickle.loads(pickle.dumps(nlp)), initialised):
        assert tags(copy.pipe(TEXTS)) == tags(nlp.pipe(TEXTS))


def test_doubt_hides_a_compound(nlp):
    doc = tagging_pipeline(min_confidence=1)("Oil Price Rise Hits Airline Profits")
    assert "XX" in tags([doc])[0]
    assert find_compounds(doc) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SHIPPED_PATH.read_bytes()[:5000], "damaged"),
        (ModelFormat("ncbracket tagger", 1).pack({}), "damaged"),
        (ModelFormat("ncbracket tagger", 99).pack({}), "upgrade"),
        (ModelFormat("rules", 1).pack({}), "kind 'rules'"),
    ],
    ids=["truncated", "empty", "newer", "foreign"],
)
def test_a_bad_model_file_is_named(tmp_path, content, message):
    (tmp_path / "mine.zip").write_bytes(content)
    with pytest.raises(UserError, match=f"mine.zip: .*{message}"):
        tagging_pipeline(model=tmp_path / "mine.zip")


def test_bad_settings_are_refused():
    with pytest.raises(UserError, match="min_confidence"):
        tagging_pipeline(min_confidence=0.1)
    with pytest.raises(UserError, match="language 'en'"):
        spacy.blank("de").add_pipe(FACTORY)
