"""Timing calls in this process, and commands in processes of their own."""

import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from statistics import median
from typing import NamedTuple

ROUNDS = 3


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def drain(items: Iterable[object]) -> None:
    deque(items, maxlen=0)


def cpu_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def interleaved(calls: Mapping[str, Callable[[int], float]]) -> dict[str, float]:
    """The median of each measurement. Each gets the round's number, so that it can take text it has not seen."""
    rounds = [{name: call(number) for name, call in calls.items()} for number in range(ROUNDS)]
    return {name: median(values[name] for values in rounds) for name in calls}


def run_python(*arguments: object) -> Cost:
    """The cost of a Python process, with the workers that it waited for."""
    start = time.perf_counter()
    # A child's peak memory starts from its parent's, so a small go-between starts it and reports.
    printed = subprocess.check_output([sys.executable, "-S", __file__, *map(str, arguments)], text=True)
    cpu, megabytes = map(float, printed.split())
    return Cost(cpu, time.perf_counter() - start, megabytes)


if __name__ == "__main__":
    child = subprocess.Popen([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
    sys.exit(os.waitstatus_to_exitcode(status))
