"""What is paid in a process of its own: starting up, and the commands on files of two sizes."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from spacy_nominals.files import write_lines
from spacy_nominals.reports import markdown_table

from .corpus import Corpus
from .measure import run_python

_STEPS = {
    "import spacy": ("", "import spacy"),
    "then import both components": ("import spacy", "import spacy_adjdep, spacy_ncbracket"),
    "then import both commands": ("import spacy", "import spacy_adjdep.cli, spacy_ncbracket.cli"),
    'spacy.load("en_core_web_sm")': ('import spacy; spacy.blank("en")', 'spacy.load("en_core_web_sm")'),
    'add_pipe("ncbracket") and its first answer': (
        'import spacy; nlp = spacy.load("en_core_web_sm")',
        'nlp.add_pipe("ncbracket").bracket("brass lamp base")',
    ),
    'add_pipe("adjdep") and its first answer': (
        'import spacy; nlp = spacy.blank("ja"); doc = nlp("髪の長い少女")',
        'nlp.add_pipe("adjdep")(doc)',
    ),
}
_TIMED = "import time\n{}\nstart = time.process_time()\n{}\nprint(time.process_time() - start)"


def start_up_table() -> str:
    rows = []
    for name, (before, step) in _STEPS.items():
        program = _TIMED.format(before, step)
        seconds = median(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(3))
        megabytes = run_python("-c", program).megabytes - run_python("-c", before).megabytes
        rows.append([name, f"{seconds:.2f}", f"{megabytes:.0f}"])
    return markdown_table(["step", "seconds", "more memory at its peak (MB)"], rows)


def command_table(corpus: Corpus, folder: Path) -> str:
    texts = corpus.fresh("commands", 30 * corpus.sample_size, long=False)
    small, large = folder / "small.txt", folder / "large.txt"
    write_lines(small, texts[::10])
    write_lines(large, texts)
    rows = []
    for command in ("annotate", "annotate --format jsonl", "mine", "suggest"):
        line = ["-m", corpus.package.__name__, *command.split(), "--processes"]
        tenth, whole, shared = run_python(*line, 1, small), run_python(*line, 1, large), run_python(*line, 2, large)
        rows.append(
            [
                f"{corpus.name} {command}",
                f"{corpus.size(texts) / whole.cpu:,.0f}",
                f"{whole.cpu / tenth.cpu:.1f}x",
                f"{tenth.megabytes:.0f}, {whole.megabytes:.0f}",
                f"{whole.wall / shared.wall:.2f}x",
            ]
        )
    header = [f"{corpus.size(texts):,} {corpus.unit}", f"{corpus.unit} a second", "time, against a tenth of it"]
    return markdown_table([*header, "peak MB: a tenth, all", "speed-up on two processes"], rows)
