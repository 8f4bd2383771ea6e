"""Any FlatZinc program as a back end; Gecode's by default."""

from __future__ import annotations

import atexit
import contextlib
import queue
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Generator, Mapping
from pathlib import Path
from typing import IO, Any

from ..exchange.flatzinc.writer import GECODE_LARGEST, write_flatzinc
from ..runtime.clock import GRACE
from ..runtime.errors import Declined, LimitReached, ModelError, UnriddleError
from ..runtime.processes import kill_family
from .events import Statistic
from .protocol import Job, Values
from .streaming import Streaming

_LEVELS = "", "bounds", "domain"
_POLL_SECONDS = 0.05
_CHUNK = 1 << 16
_ASSIGNMENT = re.compile(r"^\s*(\w+) = (?:array\d+d\([^[]*\[)?([^;\]]*)", re.MULTILINE)
_SOLUTION_ENDS = "----------\n"


class Gecode(Streaming):
    """`gecode`: it writes FlatZinc, and runs the program `fzn-gecode` on that.

    On Debian, that is in the package `flatzinc`. The file uses Gecode's own global constraints as
    well as the builtins. It declines numbers over 2,147,483,646, except in a linear equation.

    Its options are:

    - `level=bounds`, `level=domain`: whether those global constraints remove impossible values from
      the ends of each variable's range, or from anywhere in it.
    - `program=PATH`: it runs another FlatZinc solver instead, and gives it only the builtins.
    - `largest=N`: the largest integer that this other solver can handle.
    """

    name = "gecode"
    summary = "Gecode, or any other FlatZinc program"
    follows_search = True
    defaults = {  # noqa: RUF012
        "program": "fzn-gecode",
        "largest": GECODE_LARGEST,
        "level": "",
        **Streaming.defaults,
    }

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        if options.get("level", "") not in _LEVELS:
            raise ModelError(
                "gecode's level of propagation is bounds or domain; by default, values"
            )

    def unavailable(self) -> str | None:
        program = self.option("program")
        return None if shutil.which(program) else f"it needs the program {program}"

    def version(self) -> str:
        if self.option("program") != self.defaults["program"]:
            return ""
        usage = subprocess.run(
            [self.option("program"), "-help"], capture_output=True, text=True, check=False
        )
        found = re.search(r"Version: (\S+)", usage.stderr + usage.stdout)
        return f"Gecode {found[1]}" if found else ""

    def stream(self, job: Job, task: str) -> Generator[Values, None, None]:
        program, flags = self.option("program"), [] if task == "first" else ["-a"]
        is_gecode = "gecode" in Path(program).name
        largest = (
            min(self.option("largest"), GECODE_LARGEST) if is_gecode else self.option("largest")
        )
        text, outputs = write_flatzinc(
            job.model, job.clock, largest, is_gecode, self.option("level"), presolve=self.presolve
        )
        job.translated()
        with tempfile.TemporaryDirectory() as folder:
            model, complaints = Path(folder, "model.fzn"), Path(folder, "stderr")
            model.write_text(text)
            command, rest = [program, *flags, *["-s"] * is_gecode, str(model)], ""
            with (
                complaints.open("wb") as errors,
                contextlib.closing(_output(command, errors, job)) as chunks,
            ):
                for chunk in chunks:
                    *blocks, rest = (rest + chunk).split(_SOLUTION_ENDS)
                    for block in blocks:
                        yield _values(block, outputs, len(job.model.variables))
            if nodes := re.search(r"nodes=(\d+)", rest):
                job.report(Statistic("nodes", int(nodes[1])))
            # Only these markers say that the search was complete: the exit code does not.
            if re.search("^={5}(UNSATISFIABLE)?={5}$", rest, re.MULTILINE):
                return
            complaint = complaints.read_text(errors="replace").strip()[-300:]
        if "out of limits" in complaint:
            raise Declined(f"its numbers would overflow: {complaint}")
        if "=====UNKNOWN=====" in rest:
            raise LimitReached(f"{program} gave up")
        raise UnriddleError(
            f"{program} ended before it had finished: {complaint or 'no reason given'}"
        )


def _values(block: str, outputs: dict[str, list[int]], count: int) -> Values:
    values: list[Any] = [None] * count
    for name, listed in _ASSIGNMENT.findall(block):
        for index, value in zip(outputs.get(name, ()), listed.split(","), strict=False):
            values[index] = int(value)
    return values


def _output(command: list[str], errors: IO[bytes], job: Job) -> Generator[str, None, None]:
    """What the program prints, as it comes. However this ends, the program ends with it."""
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, bufsize=0
    )
    chunks: queue.Queue[bytes] = queue.Queue(16)

    def pump() -> None:
        with process.stdout or contextlib.nullcontext() as pipe:
            while pipe and (chunk := pipe.read(_CHUNK)):
                chunks.put(chunk)
        chunks.put(b"")

    reader = threading.Thread(target=pump, daemon=True)

    def end() -> None:
        if process.poll() is None:
            kill_family(process.pid)
        process.wait()
        while not chunks.empty():  # So that the pump is not left waiting for room.
            chunks.get()
        if reader.is_alive():
            reader.join(GRACE)

    atexit.register(end)  # The caller may abandon this generator.
    try:
        reader.start()
        while True:
            job.clock.tick("searching")
            with contextlib.suppress(queue.Empty):
                if not (chunk := chunks.get(timeout=_POLL_SECONDS)):
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
                    return
                yield chunk.decode(errors="replace").replace("\r", "")
    finally:
        end()
        atexit.unregister(end)
