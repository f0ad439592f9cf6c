"""Corpus work as a map over shards: in this process, on local processes or on a Dask cluster."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from .errors import UserError, import_extra

Shard = TypeVar("Shard")
Result = TypeVar("Result")
MAX_RESTARTS = 3
# Starting workers and loading their models takes longer than a job this small.
MIN_SHARDS_FOR_PROCESSES = 4


@dataclass(frozen=True)
class Workers:
    """Where shards run. `processes=None` means one for each core; `scheduler` is a Dask address."""

    processes: int | None = None
    scheduler: str | None = None

    def map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        """Yield the results in order, holding only a few shards at a time. `work` must be picklable."""
        shards = iter(shards)
        if not self.scheduler:
            if self._process_count() == 1:
                return map(work, shards)
            first = list(islice(shards, MIN_SHARDS_FOR_PROCESSES))
            if len(first) < MIN_SHARDS_FOR_PROCESSES:
                return map(work, first)
            shards = chain(first, shards)
        return self._map_on_workers(work, shards)

    def _map_on_workers(self, work: Callable[[Shard], Result], shards: Iterator[Shard]) -> Iterator[Result]:
        unfinished: deque[Shard] = deque()
        failures = 0
        while failures <= MAX_RESTARTS:
            try:
                with ExitStack() as stack:
                    executor, slots = self._start(stack)
                    futures: deque[Future[Result]] = deque(executor.submit(work, shard) for shard in unfinished)
                    while True:
                        for shard in islice(shards, max(0, 2 * slots - len(futures))):
                            unfinished.append(shard)
                            futures.append(executor.submit(work, shard))
                        if not futures:
                            return
                        result = futures.popleft().result()
                        unfinished.popleft()
                        failures = 0
                        yield result
            except BrokenProcessPool:  # Dask reruns a dead worker's shards itself; a local pool does not.
                failures += 1
        raise UserError("worker processes keep dying, perhaps for lack of memory; try --processes 1")

    def _start(self, stack: ExitStack) -> tuple[Executor, int]:
        if self.scheduler:
            distributed = import_extra("distributed", "train")
            try:
                client = stack.enter_context(distributed.Client(self.scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise UserError(f"no Dask scheduler answers at {self.scheduler}") from error
            return client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        # Spawned, because a forked worker hangs once torch has started its threads.
        pool = ProcessPoolExecutor(
            self._process_count(),
            mp_context=multiprocessing.get_context("spawn"),
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )
        stack.callback(pool.shutdown, cancel_futures=True)
        return pool, self._process_count()

    def _process_count(self) -> int:
        return self.processes or multiprocessing.cpu_count()
