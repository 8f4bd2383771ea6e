"""XCSP3, the XML format of the constraint-solving competitions.

It takes the CSP and COP instances of XCSP3-core that have integer variables. An array keeps its
name and shape, with None in a solution where it has no variable. Annotations are ignored, with a
warning. Anything else that CPMpy's reader lacks is refused, with its name and line: symbolic, set
and real variables, reified and soft constraints, hybrid tables, an index that does not start at
0, several objectives, a `product` or `lex` objective, a variable exponent, and constraints such as
`flow`.

Where CPMpy's reader differs from the specification, we follow the specification. `div` and `mod`
round towards zero, and a zero divisor makes the nearest condition false.

That reader is built on pycsp3. Importing pycsp3 patches Python's built-in types, reads the command
line, and writes a file at exit, so it runs in a process of its own.
"""

from __future__ import annotations

import sys
from functools import partial

from ....core.model import Model
from ....runtime.clock import Clock
from ....runtime.supervisor import Line, in_a_process
from .document import checked_document


def read_xcsp3(data: bytes, file: str) -> Model:
    work = partial(_send_model, checked_document(data), file)
    sent: list[Model] = [*in_a_process(work, Clock(), f"reading {file}")]
    return sent[0]


def _send_model(document: bytes, file: str, parent: Line) -> None:
    sys.argv = ["reader.py", "-nocompile"]  # This tells pycsp3 that no model is being written.
    from .reader import model_of

    parent.send(model_of(document, file))
