import pytest

from spacy_nominals.cli import runner
from spacy_nominals.shards import Workers

TEXTS = {"adjdep": "髪の長い少女が象の長い鼻を{}回なでた。", "ncbracket": "They gave {} school bus drivers a rise."}
# Workers cannot import a test module, so the work is source code for `eval`.
DIE_ONCE = """
(lambda os, marker: ({number} == 5 and not os.path.exists(marker)) and (os.mkdir(marker) or os.kill(os.getpid(), 9)))
(__import__("os"), {marker!r}) or {number}
""".replace("\n", "")


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("program", TEXTS)
def test_output_is_the_same_however_it_was_sharded(command, monkeypatch, scheduler, program):
    text = "\n".join(map(TEXTS[program].format, range(60)))
    line = f"{program} annotate --format jsonl"
    whole = command(f"{line} --processes 1", text)
    counts = command(f"{program} mine --processes 1", text)
    monkeypatch.setattr(runner, "SHARD_CHARACTERS", 300)
    monkeypatch.setattr(runner, "MAX_KEPT_STRINGS", 0)
    assert len(whole.splitlines()) == 60
    assert command(f"{line} --processes 1", text) == whole
    assert command(f"{line} --processes 2", text) == whole
    assert command(f"{line} --scheduler {scheduler}", text) == whole
    assert command(f"{program} mine --scheduler {scheduler}", text) == counts


@pytest.mark.parametrize("where", ["local", "dask"])
def test_killing_a_worker_loses_nothing(request, tmp_path, where):
    workers = Workers(2) if where == "local" else Workers(scheduler=request.getfixturevalue("scheduler"))
    shards = [DIE_ONCE.format(number=number, marker=str(tmp_path / "died")) for number in range(12)]
    assert list(workers.map(eval, shards)) == list(range(12))
    assert (tmp_path / "died").exists()


def test_a_workers_error_reaches_the_user(failure, monkeypatch):
    monkeypatch.setattr(runner, "SHARD_CHARACTERS", 1)
    assert failure("adjdep annotate --processes 2 --model missing.zip", "a\n" * 9).startswith("adjdep: missing.zip: ")


def test_only_a_few_shards_are_read_ahead():
    shards = iter(range(1000))
    results = Workers(2).map(abs, shards)
    assert next(results) == 0
    assert next(shards) < 10
