"""Has MiniZinc compile a model for one solver, with an output item that we can read."""

from __future__ import annotations

import json
import re
import subprocess
import tempfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE
from typing import Any, NamedTuple

from ...exchange.minizinc.source import Edition
from ...runtime.clock import Clock
from ...runtime.errors import Declined, UnriddleError
from ..programs import Pipeline
from .configurations import Configuration

PRINTER = "minizinc", "--ozn-file"

_MARK = "unriddle = "
#: MiniZinc 2.6 says so whether an optional value occurs, yet cannot read that from a file.
_DIFFERENCE = re.compile(r"= int_ne\((\w+),(-?\w+)\);")
_LONGEST_COMPLAINT = 300


class Flattened(NamedTuple):
    """`layout` is the .ozn file, by which MiniZinc puts a solution in the model's own terms."""

    flatzinc: bytes
    layout: str


def flatten(
    edition: Edition, shown: Sequence[str], solver: Configuration, library: str, clock: Clock
) -> Flattened:
    """Each solution will print the expressions `shown`, and none of the model's own output."""
    listed = ', ",", '.join(f"showJSON({each})" for each in shown) or '""'
    # Without the first item, MiniZinc would print every variable as well.
    output = f'output [""];\noutput :: "unriddle" ["{_MARK}[", {listed}, "]\\n"];\n'
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**edition.texts, "output.mzn": output}.items():
            Path(folder, name).write_text(text, "utf-8")
        flatzinc, layout = Path(folder, "model.fzn"), Path(folder, "model.ozn")
        command = [
            "minizinc",
            "-c",
            "--solver",
            solver.address,
            *["-G", "std"] * (library == "std"),
        ]
        command += ["--only-sections", "unriddle", "--fzn", str(flatzinc), "--ozn", str(layout)]
        command += [str(Path(folder, name)) for name in (*edition.given, "output.mzn")]
        with Pipeline(command) as pipeline:
            deque(pipeline.printed(clock), maxlen=0)
            if pipeline.failure or not layout.exists():
                raise _refusal(pipeline.complaint.replace(f"{folder}/", ""), solver.name, library)
        text = layout.read_text("utf-8", "replace")
        return Flattened(flatzinc.read_bytes(), _DIFFERENCE.sub(r"= \1 != \2;", text))


def waiting_printer(layout: str) -> subprocess.Popen[bytes]:
    """MiniZinc, ready to put solutions in the model's terms. It ends when its input is closed.

    It takes longer to start than a solver does over an easy model. It has started once it has
    passed on a comment.
    """
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "model.ozn")).write_text(layout, "utf-8")
        printer = subprocess.Popen([*PRINTER, path], stdin=PIPE, stdout=PIPE, bufsize=0)
        assert printer.stdin and printer.stdout
        printer.stdin.write(b"% ready\n")
        printer.stdout.readline()
    return printer


def printed_in(block: str) -> list[Any]:
    """The value of each expression that was to be shown."""
    try:
        return json.JSONDecoder().raw_decode(block.partition(_MARK)[2])[0]  # type: ignore[no-any-return]
    except ValueError:
        raise UnriddleError(f"MiniZinc printed no solution, but {block[:100]!r}") from None


def _refusal(complaint: str, name: str, library: str) -> Declined:
    """We have compiled the same model with our own library, or else written it."""
    error = re.search(r"^.*error:.*", complaint, re.MULTILINE | re.IGNORECASE)
    cause = (error[0] if error else complaint)[:_LONGEST_COMPLAINT].rstrip(": ")
    if library == "std":
        return Declined(f"MiniZinc cannot compile this model with its standard library ({cause})")
    return Declined(
        f"{name}'s own library does not compile with this model ({cause}). The option library=std "
        f"uses MiniZinc's standard one, in which {name} has no global constraints of its own"
    )
