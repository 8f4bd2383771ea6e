"""Runs a generator in a process of its own, so that a crash or a hang harms nothing else."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any

import psutil

from ..core.clock import progress_listener

# A fork needs no pickling, and no `if __name__ == "__main__"` in the user's script.
CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


class Portable:
    """A function that survives pickling even if it holds lambdas or a user's own classes."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        return cloudpickle.loads, (cloudpickle.dumps(self.function),)


class Child:
    """`latest` is the last thing that the generator has yielded."""

    def __init__(self, generate: Callable[[], Iterator[Any]]) -> None:
        self.latest: Any = None
        self.running, self.peak_memory = True, 0
        self.crash: str | None = None
        self._pipe, sender = CONTEXT.Pipe(duplex=False)
        sys.stdout.flush()
        self._process = CONTEXT.Process(target=_serve, args=(Portable(generate), sender))
        # Dask's workers are daemons, which may not start processes lest those be orphaned. Ours
        # die with their parent.
        parent = multiprocessing.current_process()
        was_daemon, parent.daemon = parent.daemon, False
        try:
            self._process.start()
        finally:
            parent.daemon = was_daemon
        sender.close()

    def memory(self) -> int:
        """The bytes resident now, in the process and any that it has started."""
        total = 0
        for process in _family(self._process.pid):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        self.peak_memory = max(self.peak_memory, total)
        return total

    def give_way(self) -> None:
        """Take a smaller share of the cores, for as long as other processes want them."""
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + 8))

    def stop(self) -> None:
        if self.running:
            kill_with_children(self._process.pid)
            self._process.join()
            self._pipe.close()
            self.running = False

    def _receive(self) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            code = self._process.exitcode or 0
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            self.crash, message = f"its process died: {cause}", None
        if message is None:
            self.stop()
        else:
            self.latest = message


def _family(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [*process.children(recursive=True), process]
    except psutil.Error:
        return []


def kill_with_children(pid: int) -> None:
    for process in _family(pid):
        with contextlib.suppress(psutil.Error):
            process.kill()


def hear(children: Iterable[Child], seconds: float) -> None:
    """Wait up to `seconds` for word from any of the children."""
    by_pipe = {child._pipe: child for child in children if child.running}
    for pipe in wait(list(by_pipe), seconds) if by_pipe else ():
        by_pipe[pipe]._receive()


@contextlib.contextmanager
def supervised() -> Iterator[list[Child]]:
    """A list for children, none of which outlives the block."""
    children: list[Child] = []
    try:
        yield children
    finally:
        for child in children:
            child.stop()


def become_worker() -> None:
    """Leave Ctrl-C, the terminal and standard output to the parent, and die with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    progress_listener.set(None)
    os.dup2(2, 1)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = os.getppid()
    while not threading.Event().wait(0.5) and os.getppid() == parent:
        pass
    kill_with_children(os.getpid())


def _serve(generate: Callable[[], Iterator[Any]], pipe: Any) -> None:
    become_worker()
    for message in generate():
        pipe.send(message)
    pipe.send(None)
    os._exit(0)
