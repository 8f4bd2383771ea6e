"""A model as a file for other solvers."""

from __future__ import annotations

from ..core.clock import Clock
from ..core.errors import ModelError, suggestion
from ..core.model import Model, require_model

FORMATS = "dimacs", "flatzinc"


def export(model: Model, to: str) -> str:
    """The model as "dimacs" (CNF) or "flatzinc". Raises Declined if the format cannot hold it."""
    require_model(model)
    if to.lower() == "dimacs":
        from ..formats.cnf.dimacs import write_dimacs

        return write_dimacs(model, Clock())
    if to.lower() in ("flatzinc", "fzn"):
        from ..formats.flatzinc.writer import write_flatzinc

        return write_flatzinc(model, Clock()).text
    raise ModelError(f"cannot export to {to!r}. {suggestion(to, FORMATS)}")
