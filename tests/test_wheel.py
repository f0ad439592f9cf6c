"""The wheel holds all that the main job needs, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
MAIN_JOB = """
import sys, spacy
japanese, english = spacy.blank("ja"), spacy.blank("en")
japanese.add_pipe("adjdep")
english.add_pipe("ncbracket_tagger")
english.add_pipe("ncbracket")
for nlp, name, text in (japanese, "adjdep", "髪の長い少女"), (english, "ncbracket", "They met the school bus drivers."):
    span = nlp(text).spans[name][0]
    assert "<figure" in span._.get(name)._repr_html_()
    assert sys.modules[f"spacy_{name}"].__file__.startswith(sys.argv[1])
    print(next(token._.sem_head for token in span if token._.sem_head))
"""


def test_the_wheel_runs_the_main_job_through_its_entry_points(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    packages = ["spacy_nominals", "spacy_adjdep", "spacy_ncbracket"]
    for package in packages:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True)
    (wheel,) = (source / "dist").iterdir()
    assert wheel.stat().st_size < 40e6
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    files = [file.relative_to(source) for package in packages for file in (source / package).rglob("*.*")]
    assert [file for file in files if not (site / file).exists()] == []
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", MAIN_JOB, site], cwd=tmp_path, env=environment)
    assert printed.decode().split() == ["髪", "bus"]
