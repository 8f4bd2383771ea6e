"""What every result needs in order to be printed, or drawn in Jupyter."""

from __future__ import annotations

import textwrap
from dataclasses import fields
from typing import Any

from ..core.numbers import spelt
from ..core.solution import Solution
from . import picture_of
from .picture import Stack, Text


class Record:
    """A dataclass that can be printed however long its numbers are. Declare it with repr=False."""

    def __repr__(self: Any) -> str:
        shown = (f"{f.name}={spelt(getattr(self, f.name))}" for f in fields(self) if f.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


class Drawable(Record):
    """A result that Jupyter shows as the picture of its solution, above its status."""

    def drawn(self) -> Solution | None:
        raise NotImplementedError

    def standing(self: Any) -> str:
        """What must be said beside the picture, lest it be taken for more than it is."""
        return ": ".join(filter(None, [self.status, self.reason]))

    def _repr_svg_(self) -> str | None:
        if (solution := self.drawn()) is None:
            return None
        return Stack([picture_of(solution), Text(textwrap.fill(self.standing(), 60))]).svg()
