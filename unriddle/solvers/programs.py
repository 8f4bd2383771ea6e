"""Runs a solver that is a program, and reads what it prints, as FlatZinc's standard lays it out."""

from __future__ import annotations

import atexit
import codecs
import contextlib
import math
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator
from typing import Any, TypeAlias

from ..runtime.clock import GRACE, Clock
from ..runtime.errors import Declined, LimitReached, UnriddleError
from ..runtime.processes import kill_family
from .events import Bound, Statistic
from .protocol import Job

#: Each with its value, or with True if it takes none.
Flags: TypeAlias = dict[str, Any]

_POLL_SECONDS = 0.05
_CHUNK = 1 << 16
_CHUNKS_QUEUED = 16
_SOLUTION_ENDS = "----------\n"
_COMPLETE = re.compile("^={5}(UNSATISFIABLE)?={5}$", re.MULTILINE)
_NODES = re.compile(r"nodes=(\d+)\n")
_BOUND = re.compile(r"objectiveBound=(-?\d+(?:\.\d*)?)\n")
_UNSUPPORTED = re.compile("cannot handle|not supported", re.IGNORECASE)
_EXACT_FLOATS = 2**52


class Pipeline(contextlib.AbstractContextManager["Pipeline"]):
    """Programs, each of which reads what the one before it prints. None outlives the `with` block.

    Nor, on Unix, does one outlive this process if that is killed: a shell waits for our end of a
    pipe to close, and then ends them. `into` is a last one that is already waiting for its input.
    """

    def __init__(self, *commands: list[str], into: subprocess.Popen[bytes] | None = None) -> None:
        self._commands, self._into, self._cleanup = commands, into, contextlib.ExitStack()
        self._programs: list[subprocess.Popen[bytes]] = []
        self._chunks: queue.Queue[bytes] = queue.Queue(_CHUNKS_QUEUED)
        self._reader = threading.Thread(target=self._pump, daemon=True)
        self._decoder, self._has_ended = codecs.getincrementaldecoder("utf-8")("replace"), False

    def __enter__(self) -> Pipeline:
        try:
            atexit.register(self.__exit__)  # It may be in a generator that is abandoned.
            self._errors = self._cleanup.enter_context(tempfile.TemporaryFile())
            self._cleanup.callback(self._stop_reading)
            source: Any = subprocess.DEVNULL
            inlet: Any = self._into and self._into.stdin
            for command in self._commands:
                sink = inlet if inlet and command is self._commands[-1] else subprocess.PIPE
                program = self._start(command, stdin=source, stdout=sink)
                if self._programs:
                    source.close()
                self._programs.append(program)
                source = program.stdout
            if self._into:
                inlet.close()
                self._programs.append(self._into)
                self._cleanup.callback(end, self._into)
            self._reader.start()
            if sys.platform != "win32":
                pids = [str(program.pid) for program in self._programs]
                watch = ["/bin/sh", "-c", 'read _; kill "$@"', "sh", *pids]
                self._start(watch, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
        atexit.unregister(self.__exit__)

    def printed(self, clock: Clock) -> Iterator[str]:
        """All that the last has printed since it was last asked, even if that is nothing.

        When time is up the first is interrupted, and has a moment to tell what it has found.
        """
        try:
            for text in self._texts():
                yield text
                if not self._has_ended:
                    clock.tick("searching")
        except LimitReached:
            latest = time.monotonic() + GRACE / 2
            is_unix = sys.platform != "win32"
            self._programs[0].send_signal(signal.SIGINT if is_unix else signal.SIGTERM)
            for text in self._texts():
                yield text
                if time.monotonic() > latest:
                    break
            raise

    @property
    def failure(self) -> str | None:
        """How one of them failed, if one did. Ask once they have printed everything."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            for code in filter(None, (program.wait(GRACE) for program in self._programs)):
                return signal.strsignal(-code) if code < 0 else f"exit code {code}"
        return None

    @property
    def complaint(self) -> str:
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace").strip()

    def _start(self, command: list[str], **streams: Any) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, stderr=self._errors, bufsize=0, **streams)
        self._cleanup.callback(end, process)
        return process

    def _pump(self) -> None:
        with self._programs[-1].stdout or contextlib.nullcontext() as pipe:
            while pipe and (chunk := pipe.read(_CHUNK)):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _texts(self) -> Iterator[str]:
        while not self._has_ended:
            chunks = []
            with contextlib.suppress(queue.Empty):
                chunks.append(self._chunks.get(timeout=_POLL_SECONDS))
                chunks += [self._chunks.get() for _ in range(self._chunks.qsize())]
            self._has_ended = b"" in chunks
            yield self._decoder.decode(b"".join(chunks)).replace("\r", "")

    def _stop_reading(self) -> None:
        while not self._chunks.empty():  # So that the pump is not left waiting for room.
            self._chunks.get()
        if self._reader.is_alive():
            self._reader.join(GRACE)


def end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        kill_family(process.pid)
    process.wait()
    if process.stdin:
        process.stdin.close()


def words_of(flags: Flags) -> Iterator[str]:
    for flag, value in flags.items():
        yield from [flag] if value is True else [flag, str(value)]


def seed_of(job: Job) -> int:
    """Within 31 bits, and never 0, which one solver takes for 1 and another for "any"."""
    return job.seed % (2**31 - 2) + 1


def solutions_printed(
    pipeline: Pipeline, job: Job, name: str, sign: int = 0
) -> Generator[list[str], None, None]:
    """The text of each solution, in batches as they come. It returns only if there are no more.

    `sign` turns a bound on the solver's objective into one on the job's cost.
    """
    rest, has_any = "", False
    with pipeline:
        for text in pipeline.printed(job.clock):
            *blocks, rest = (text := rest + text).split(_SOLUTION_ENDS)
            for nodes in _NODES.findall(text)[-1:]:
                job.report(Statistic("nodes", int(nodes)))
            for bound in map(float, _BOUND.findall(text)[-1:] if sign else ()):
                if abs(bound) < _EXACT_FLOATS:
                    job.report(Bound(math.floor(sign * bound)))
            has_any = has_any or bool(blocks)
            yield blocks
        if _COMPLETE.search(rest):  # The exit code does not tell.
            return
        failure, complaint = pipeline.failure, pipeline.complaint[-300:]
    if "out of limits" in complaint:
        raise Declined(f"its numbers would overflow: {complaint}")
    if _UNSUPPORTED.search(complaint):
        raise Declined(f"{name} cannot take it: {complaint}")
    if not failure and "=ERROR=" not in rest and (has_any or "=UNKNOWN=" in rest):
        raise LimitReached(f"{name} gave up")
    reason = "; ".join(filter(None, [failure, complaint])) or "no reason given"
    raise UnriddleError(f"{name} ended before it had finished: {reason}")
