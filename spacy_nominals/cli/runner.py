"""Running a task's pipeline over passages, shard by shard."""

import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import input_error
from ..shards import Workers
from .app import Processes, Scheduler, progress
from .inputs import Passage, Source
from .task import Task

Item = TypeVar("Item")
Result = TypeVar("Result")
SHARD_CHARACTERS = 50_000
MAX_KEPT_STRINGS = 80_000
_CHARACTERS_PER_ITEM = 20
"""Keeps a shard of empty lines finite."""
_loaded = threading.local()


class Annotated(NamedTuple):
    passage: Passage
    doc: Doc
    spans: list[Span]


Renderer = Callable[[Task, list[Annotated]], Result]


@dataclass(frozen=True)
class Parallelism:
    processes: Processes = None
    scheduler: Scheduler = None


@dataclass(frozen=True)
class Job:
    """One run of a task. The id keeps a long-lived Dask worker from reusing the files of an earlier run."""

    task: Task
    id: uuid.UUID = field(default_factory=uuid.uuid4)

    @property
    def nlp(self) -> Language:
        """Loaded once by each worker."""
        if getattr(_loaded, "job", None) != self:
            _loaded.nlp = self.task.load()
            _loaded.job = self
        return _loaded.nlp

    def scratch_memory(self) -> AbstractContextManager:
        """Frees the strings of the Docs made inside. A host's components may cache them, so a host gets none."""
        # A zone also stops the caches from filling, so the first words, which include the frequent ones, are kept.
        if self.task.pipeline or len(self.nlp.vocab.strings) < MAX_KEPT_STRINGS:
            return nullcontext()
        return self.nlp.memory_zone()


def run_task(task: Task, source: Source, parallelism: Parallelism, render: Renderer[Result]) -> Iterator[Result]:
    """What `render` makes of each shard, in order. Shards are cut the same way for any number of workers."""
    passages = progress(source.passages(task.line_joiner), task.name, "passages")
    work = partial(_run_shard, Job(task), render)
    if source.interactive:
        return (work([passage]) for passage in passages)
    return map_shards(work, passages, lambda passage: len(passage.text), parallelism)


def map_shards(
    work: Callable[[list[Item]], Result],
    items: Iterable[Item],
    size: Callable[[Item], int],
    parallelism: Parallelism,
) -> Iterator[Result]:
    return Workers(parallelism.processes, parallelism.scheduler).map(work, _shards(items, size))


def _shards(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """At least one shard, so that bad settings are reported even for empty input."""
    shard: list[Item] = []
    characters = 0
    for item in items:
        if characters >= SHARD_CHARACTERS:
            yield shard
            shard, characters = [], 0
        shard.append(item)
        characters += size(item) + _CHARACTERS_PER_ITEM
    yield shard


def _run_shard(job: Job, render: Renderer[Result], passages: list[Passage]) -> Result:
    nlp = job.nlp
    key = job.task.component(nlp).spans_key
    with job.scratch_memory():
        docs = _docs(nlp, passages)
        return render(
            job.task,
            [Annotated(passage, doc, list(doc.spans[key])) for passage, doc in zip(passages, docs, strict=True)],
        )


def _docs(nlp: Language, passages: list[Passage]) -> list[Doc]:
    try:
        return list(nlp.pipe(passage.text for passage in passages))
    except Exception:  # A host's tokenizer has limits and exception types of its own: find the line at fault.
        for passage in passages:
            try:
                nlp(passage.text)
            except Exception as error:
                cause = " ".join(str(error).split())
                raise input_error(passage.file, passage.line, f"the pipeline refused this text: {cause}") from error
        raise
