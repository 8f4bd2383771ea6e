"""CPMpy's models, and the files that its readers take: XCSP3, DIMACS CNF, WCNF and OPB."""

from __future__ import annotations

from importlib.util import find_spec

from ...runtime.errors import ModelError


def require(job: str, *packages: str) -> None:
    if missing := [package for package in packages if find_spec(package) is None]:
        raise ModelError(
            f"{job} needs {' and '.join(missing)}: install unriddle with its [cpmpy] extra"
        )
