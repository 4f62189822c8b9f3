"""Jobs in processes that can be killed: solvers ignore their own limits now and then, and may crash."""

import gc
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Literal, NamedTuple, Self

MEMORY_CAP = 3 << 30
"""Bytes of address space that a worker may add to what it starts with."""
WALL_FACTOR = 15
"""A job that gets no processor time is stopped after this many times its allowance."""
JOBS_BETWEEN_SWEEPS = 250


@dataclass(frozen=True)
class Failure:
    """Stands for the value of a job that did not return one."""

    kind: Literal["time", "memory", "crash", "error"]
    message: str
    details: str = ""

    @property
    def internal(self) -> bool:
        """Is it a fault of the product, not just a job too large?"""
        return self.kind in ("crash", "error")


class Job(NamedTuple):
    key: Any
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float
    group: object = None


@dataclass
class _Worker:
    process: BaseProcess
    job: Job | None = None
    deadline: float = 0
    groups: set[object] = field(default_factory=set)
    """Those whose first job it took."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def backstop(seconds: float) -> float:
    """The processor time after which a job with this work budget has surely gone astray."""
    return 3 * seconds + 4


class Workers:
    """Use in a `with` block: `submit` jobs, also while reading `results`. Leaving the block kills what still runs."""

    def __init__(self, jobs: int | None = None, memory: int = MEMORY_CAP) -> None:
        self.size, self.memory = jobs or cores(), memory
        self._waiting: deque[Job] = deque()
        self._workers: dict[Connection, _Worker] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._waiting.clear()
        for pipe in list(self._workers):
            self._stop(pipe)

    def submit(
        self,
        key: Any,
        function: Callable[..., Any],
        *arguments: Any,
        seconds: float,
        urgent: bool = False,
        group: object = None,
    ) -> None:
        """Queue a call of a module-level function, to be killed after `seconds` of processor time.

        Jobs of one group need the same imports and partial results, so they stay with one worker if none is left idle.
        """
        job = Job(key, function, arguments, min(seconds, 1e5), group)
        self._waiting.insert(0 if urgent else len(self._waiting), job)

    def results(self) -> Iterator[tuple[Any, Any]]:
        """Each job's key with its value or a Failure, as they finish."""
        while True:
            self._dispatch()
            busy = {pipe: worker for pipe, worker in self._workers.items() if worker.job}
            if not busy:
                return
            ready = wait(busy, max(0, min(worker.deadline for worker in busy.values()) - time.monotonic()))
            for pipe, worker in busy.items():
                if worker.job and (pipe in ready or (time.monotonic() > worker.deadline and not pipe.poll())):
                    yield worker.job.key, self._collect(pipe, worker.job, answered=pipe in ready)

    def map(self, function: Callable[[Any], Any], items: Iterable[Any], *, seconds: float) -> Iterator[Any]:
        """The value or Failure for each item, in the items' order."""
        for position, item in enumerate(items):
            self.submit(position, function, item, seconds=seconds)
        early, due = {}, 0
        for position, value in self.results():
            early[position] = value
            while due in early:
                yield early.pop(due)
                due += 1

    def _dispatch(self) -> None:
        while self._waiting:
            idle = next((pipe for pipe, worker in self._workers.items() if not worker.job), None)
            if idle and not self._workers[idle].process.is_alive():
                self._stop(idle)
                continue
            if not idle and len(self._workers) == self.size:
                return
            worker = self._workers[pipe := idle or self._start()]
            worker.job = job = self._take(worker)
            worker.deadline = time.monotonic() + WALL_FACTOR * job.seconds
            with suppress(BrokenPipeError, ConnectionResetError):  # Its death shows when the answer is read.
                pipe.send((job.function, job.arguments, job.seconds))

    def _take(self, worker: _Worker) -> Job:
        """The first job of the worker's own groups, or else of one that no worker has, or else of any."""
        taken = {group for other in self._workers.values() for group in other.groups}
        own = (i for i, job in enumerate(self._waiting) if job.group is None or job.group in worker.groups)
        free = (i for i, job in enumerate(self._waiting) if job.group not in taken)
        job = self._waiting[position := next(chain(own, free), 0)]
        del self._waiting[position]
        if job.group not in taken:
            worker.groups.add(job.group)
        return job

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
        ours, theirs = context.Pipe()
        inherited = [] if sys.platform == "win32" else [ours, *self._workers]
        process = context.Process(target=_serve, args=(theirs, inherited, self.memory), daemon=True)  # type: ignore[attr-defined]
        process.start()
        theirs.close()
        self._workers[ours] = _Worker(process)
        return ours

    def _collect(self, pipe: Connection, job: Job, answered: bool) -> Any:
        late = Failure("time", f"stopped after {job.seconds:.3g} s, well past its budget")
        if not answered:
            self._stop(pipe)
            return late
        try:
            value = pipe.recv()
        except (EOFError, OSError):
            code = self._stop(pipe)
            if code == -getattr(signal, "SIGPROF", 0):
                return late
            return Failure("crash", f"the worker crashed ({signal.strsignal(-code) if code < 0 else f'exit {code}'})")
        self._workers[pipe].job = None
        if isinstance(value, Failure) and value.kind == "memory":
            self._stop(pipe)
        return value

    def _stop(self, pipe: Connection) -> int:
        process = self._workers.pop(pipe).process
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode or 0


def _serve(pipe: Connection, inherited: list[Connection], memory: int) -> None:
    # With the parent's ends closed here, a worker sees the end of its pipe when the parent dies.
    for other in inherited:
        other.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries print as they fail, and standard output may be carrying JSON.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Once glibc has freed a large block it keeps such blocks for reuse. Each search takes 17 MB for a z3 context.
    bytes(30 << 20)
    _cap_memory(memory)
    with suppress(EOFError, OSError):
        for done in count(1):
            # What outlives a job is mostly modules and remembered results, so the collector seldom looks at it.
            gc.freeze()
            function, arguments, seconds = pipe.recv()
            _limit_time(seconds)
            try:
                pipe.send(_on_roomy_stack(function, arguments))
            except MemoryError:
                pipe.send(Failure("memory", f"stopped at the memory cap of {memory >> 20} MB"))
            except Exception as error:
                pipe.send(Failure("error", f"{type(error).__name__}: {error}", traceback.format_exc()))
            if done % JOBS_BETWEEN_SWEEPS == 0:
                gc.unfreeze()
            gc.collect()


def _on_roomy_stack(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return function(*arguments)


# CPython maps and unmaps a 16 kB block each time that recursion crosses the end of the last one. A frame of just over
# 512 kB gets a block of 1 MB, and the calls below it share the rest.
_on_roomy_stack.__code__ = _on_roomy_stack.__code__.replace(co_stacksize=1 << 16)


def _limit_time(seconds: float) -> None:
    # The signal's default action ends the process even inside a solver, and the machine's load does not count.
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _cap_memory(extra: int) -> None:
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm") as sizes:
            cap = int(sizes.read().split()[0]) * resource.getpagesize() + extra
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
