"""ncbracket under spaCy's own commands and processes."""

import json
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli import evaluate
from spacy.cli.train import train

from spacy_ncbracket.labelled import Memory
from spacy_ncbracket.ranker import Ranker, shipped_ranker

ROOT = Path(__file__).parent.parent.parent


def test_spacy_train_learns_a_label_that_spacy_evaluate_then_scores(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shipped = shipped_ranker()
    few = Memory.of(shipped.memory.compounds()[::100])
    Path("small.zip").write_bytes(Ranker(shipped.lexicon, few, shipped.network).to_bytes())
    Path("sheet.csv").write_text("compound;trees\ncredit card fraud;right\nnot labelled yet;\n")
    command("ncbracket convert sheet.csv -o gold.spacy")
    paths = {"paths.train": "gold.spacy", "paths.dev": "gold.spacy", "paths.model": "small.zip"}
    train(ROOT / "configs" / "ncbracket.cfg", "trained", overrides=paths)
    evaluate("trained/model-best", Path("gold.spacy"), output=Path("scores.json"))
    assert json.loads(Path("scores.json").read_text())["ncbracket_acc"] == 1.0
    component = spacy.load("trained/model-best").get_pipe("ncbracket")
    assert str(component.bracket("credit card fraud")) == "[credit [card fraud]]"
    before, after = command("ncbracket evaluate sheet.csv --model trained/model-best/ncbracket/model.zip").splitlines()[
        -4:-2
    ]
    assert ("| 0.0 (" in before, "| 100.0 (" in after) == (True, True)


def test_a_treebank_gives_its_own_trees(command):
    # The example's parse is flat, which reads as right-branching.
    row = command(f"ncbracket evaluate '{ROOT / 'examples' / 'parsed.conllu'}'").splitlines()[-1]
    assert row.startswith("| shipped | 1 |")
    assert "| 0.0 (" in row


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_two_processes(method):
    program = f"""
import multiprocessing, spacy_ncbracket
multiprocessing.set_start_method("{method}")
docs = spacy_ncbracket.load().pipe(["They met the school bus drivers."] * 4, n_process=2, batch_size=1)
print([(str(doc.spans["ncbracket"][0]._.ncbracket), doc[3]._.sem_head.text) for doc in docs])
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == f"{[('[[school bus] drivers]', 'bus')] * 4}\n"
