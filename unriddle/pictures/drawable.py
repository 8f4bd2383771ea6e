"""What every result needs in order to be printed, or drawn in Jupyter."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from ..core.numbers import spelt
from ..core.solution import Solution
from . import picture_of


class Record:
    """A dataclass that can be printed however long its numbers are. Declare it with repr=False."""

    def __repr__(self: Any) -> str:
        shown = (f"{f.name}={spelt(getattr(self, f.name))}" for f in fields(self) if f.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


class Drawable(Record):
    """A result that Jupyter shows as the picture of its solution."""

    def drawn(self) -> Solution | None:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        solution = self.drawn()
        return None if solution is None else picture_of(solution).svg()
