"""Running code within limits, each piece in a process that nothing has run in before.

A worker imports the slow libraries once, and runs no author's code itself: for each task it
starts a copy of itself, and watches over it.
"""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

import psutil

from bayesbook.site.errors import BookError
from bayesbook.site.run.inputs import signature
from bayesbook.site.source.settings import Limits

MAX_WORKERS = 6  # Each holds NumPy, SciPy and Matplotlib: about 120 MB.
# What a worker imports beforehand, for code that has the word in it.
LIBRARIES = {
    "import": ["numpy.random", "bayesbook"],
    "plot": ["bayesbook.site.run.warm"],
    "pandas": ["pandas"],
}
# What one task imports of these, its worker imports too, so that the next need not.
PLAIN = ("bayesbook.", "scipy.")

_closing: Event  # In a worker: set when the build wants no more results.


@dataclass(frozen=True)
class Task:
    """`work` is what to call. `code` is what it will run, in this many `steps`, from `source`."""

    work: Callable[[], Any]
    source: Path
    code: str
    limits: Limits
    steps: int = 1


class Workers:
    """They start at the first task, and outlive a build, so that a rebuild finds them ready."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or min(os.cpu_count() or 1, MAX_WORKERS)
        self._pool: ProcessPoolExecutor | None = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Every core has a worker already.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            spawn = multiprocessing.get_context("spawn")
            self._closing = spawn.Event()
            self._pool = ProcessPoolExecutor(self._count, spawn, _begin, (self._closing,))
        return self._pool

    def submit(self, task: Task) -> Future[Any]:
        return self._started().submit(_supervise, task, signature(task.source))

    def warm_up(self) -> None:
        """Be ready for the first example that the author saves."""
        for _ in range(self._count):
            self._started().submit(_preload, "import plot")

    def close(self) -> None:
        if self._pool:
            self._closing.set()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _begin(closing: Event) -> None:
    global _closing
    _closing = closing
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the build to handle.
    gc.set_threshold(50_000)  # Figures are many small objects, and collecting them often is slow.
    threading.Thread(target=_leave_with_the_build, daemon=True).start()


def _leave_with_the_build() -> None:
    if build := multiprocessing.parent_process():
        build.join()
        _kill(psutil.Process().children(recursive=True))
        os._exit(1)


def _preload(code: str) -> None:
    _import(module for word, modules in LIBRARIES.items() if word in code for module in modules)


def _import(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(Exception):  # The task's own import will say what is wrong.
            import_module(module)
    gc.freeze()


def _supervise(task: Task, saved: object) -> Any:
    _preload(task.code)
    can_fork = "fork" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    ours, theirs = context.Pipe(duplex=False)
    # Whatever becomes of the task, its temporary files go with this folder.
    with tempfile.TemporaryDirectory(prefix="", ignore_cleanup_errors=True) as scratch:
        child = context.Process(target=_work, args=(task, theirs, scratch))
        child.start()
        theirs.close()
        process, deadline = psutil.Process(child.pid), time.monotonic()
        deadline += task.limits.seconds * task.steps
        try:
            while not ours.poll(0.1):
                if reason := _reason_to_stop(task, process, deadline, saved):
                    _kill(process.children(recursive=True))
                    raise BookError(f"{task.source}: {reason}")
            result, imported = ours.recv()
        except (EOFError, psutil.NoSuchProcess):
            raise BookError(f"{task.source}: Python crashed while it ran this code.") from None
        finally:
            child.kill()
            child.join()
    _import(imported)
    if isinstance(result, BookError):
        raise result
    return result


def _reason_to_stop(task: Task, process: psutil.Process, deadline: float, saved: object) -> str:
    if time.monotonic() > deadline:
        return task.limits.exceeded("seconds")
    # Saving the file again is how an author ends an endless loop.
    if _closing.is_set() or signature(task.source) != saved:
        return "this was stopped, since the file changed while it ran."
    memory = 0
    for member in process, *process.children(recursive=True):
        with suppress(psutil.Error):
            memory += member.memory_info().rss
    return task.limits.exceeded("megabytes") if memory > task.limits.megabytes * 1e6 else ""


def _work(task: Task, results: Connection, scratch: str) -> None:
    tempfile.tempdir = scratch
    before = len(sys.modules)
    try:
        result = task.work()
    except BookError as error:
        result = error
    results.send((result, [name for name in list(sys.modules)[before:] if name.startswith(PLAIN)]))


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
