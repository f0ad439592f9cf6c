import io
import shlex
import sys
from importlib import import_module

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


@pytest.fixture
def command(monkeypatch, capsys):
    """Run a command line in this process, with text as its standard input, and return what it printed."""

    def run(line, text=""):
        program, *_ = arguments = shlex.split(line)
        monkeypatch.setattr(sys, "argv", arguments)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        try:
            import_module(f"spacy_{program}.cli").main()
        except SystemExit as ending:
            if ending.code:
                raise
        return capsys.readouterr().out

    return run


@pytest.fixture
def failure(command):
    """Run a command line that must fail, and return its one line of error."""

    def run(line, text=""):
        with pytest.raises(SystemExit) as ending:
            command(line, text)
        assert "\n" not in ending.value.code
        return ending.value.code

    return run
