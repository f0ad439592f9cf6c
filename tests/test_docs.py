"""The examples of the README and docs: `python` blocks are run, and `console` blocks must print what they show."""

import doctest
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_TRANSFORMER = [
    pytest.mark.transformer,
    pytest.mark.skipif(not importlib.util.find_spec("spacy_transformers"), reason="needs the [transformers] extra"),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [
        pytest.param(page, id=page.name, marks=NEEDS_TRANSFORMER if page.stem == "transformers" else [])
        for page in PAGES
        if blocks(page, language)
    ]


@pytest.fixture(autouse=True)
def in_a_copy_of_the_clone(tmp_path, monkeypatch):
    for folder in ("examples", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples(page):
    names = {}
    for block in blocks(page, "python"):
        if "en_core_web_sm" not in block or importlib.util.find_spec("en_core_web_sm"):
            exec(compile(block, str(page), "exec"), names)


@pytest.mark.parametrize("page", pages_with("console"))
def test_console_examples(page):
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M):
        printed = subprocess.check_output(line, shell=True, encoding="utf-8")
        # Another processor's rounding can move a probability or a score.
        expected = re.sub(r"\d+\.\d+", "...", shown)
        options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(expected, printed, options), f"$ {line}\n{printed}"


@pytest.mark.parametrize("page", [*PAGES, *sorted((ROOT / "assets").rglob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
