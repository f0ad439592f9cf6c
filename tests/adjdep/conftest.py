import pytest
import spacy

import spacy_adjdep
from spacy_adjdep.model import shipped_model
from spacy_adjdep.training.examples import unpack_examples
from spacy_adjdep.training.train import train


@pytest.fixture(scope="session")
def nlp():
    return spacy_adjdep.load()


@pytest.fixture(scope="session")
def ginza():
    pytest.importorskip("ja_ginza")
    host = spacy.load("ja_ginza", exclude=["ner"])
    host.add_pipe("adjdep")
    return host


@pytest.fixture(scope="session")
def heads():
    return lambda doc: [(token.text, token._.sem_head.text) for token in doc if token._.sem_head is not None]


@pytest.fixture(scope="session")
def small_model():
    """Trained on a sample of the shipped data, so that training on top of it is quick."""
    return train(unpack_examples(shipped_model().packed_examples)[::60], shipped_model().knowledge)


@pytest.fixture
def write(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save
