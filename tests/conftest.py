import pytest
import spacy
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def en_core_web_sm():
    """A function that loads the host pipeline afresh. CI installs it; without it, these tests are skipped."""
    pytest.importorskip("en_core_web_sm")
    return lambda: spacy.load("en_core_web_sm", exclude=["ner"])
