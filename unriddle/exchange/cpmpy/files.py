"""XCSP3, DIMACS CNF, WCNF and OPB files, which stand wherever a puzzle may.

They need the `cpmpy` extra. A file's name ends in `.xml`, `.cnf`, `.wcnf` or `.opb`, in either
case, and then in `.lzma` or `.xz` if it is packed. Unpacked, it may have 200 MB. Every variable
that it declares counts, whether or not a constraint uses it.

>>> from pathlib import Path
>>> from unriddle import count, load
>>> _ = Path("either.cnf").write_text("p cnf 3 1\\n1 -2 0\\n")
>>> count(load("either.cnf"))
6
"""

from __future__ import annotations

import lzma
import re

from ...core.model import Model
from ...runtime.errors import ModelError
from ...runtime.files import not_utf8
from ...runtime.garbage import collector_paused
from . import require

MAX_BYTES = 200_000_000
FILE_NAME = re.compile(r".*\.(xml|cnf|wcnf|opb)(\.lzma|\.xz)?", re.IGNORECASE | re.DOTALL)


def read_file(file: str) -> Model:
    named = FILE_NAME.fullmatch(file)
    assert named
    kind = named[1].lower()
    require(f"reading {file}", "cpmpy", *["pycsp3"] * (kind == "xml"))
    try:
        with (lzma.open if named[2] else open)(file, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ModelError(f"cannot read {file}: {error.strerror}") from None
    except (lzma.LZMAError, EOFError):
        raise ModelError(f"cannot unpack {file}: it is cut short, or is not LZMA") from None
    if len(data) > MAX_BYTES:
        raise ModelError(f"{file} holds over {MAX_BYTES // 10**6} MB: choose a smaller instance")
    try:
        with collector_paused():
            return _model(data, kind, file)
    except UnicodeDecodeError as error:
        raise ModelError(f"{file}: {not_utf8(error)}") from None
    except ModelError as error:
        raise ModelError(f"{file}: {error}") from None


def _model(data: bytes, kind: str, file: str) -> Model:
    if kind == "xml":
        from .xcsp3 import read_xcsp3  # Late: importing CPMpy takes half a second.

        return read_xcsp3(data, file)
    lines = data.decode("utf-8-sig").splitlines()
    if kind == "opb":
        from .opb import read_opb

        return read_opb(lines, file)
    from .dimacs import read_dimacs

    return read_dimacs(lines, file, weighted=kind == "wcnf")
