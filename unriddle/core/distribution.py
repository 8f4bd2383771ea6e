"""How many solutions give a term each of its values."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import Any

from .numbers import spelt


class Distribution(dict[Any, int]):
    """A dict from values to numbers of solutions. It lists only the values that some solution has.

    To look up another of the `possible` values gives 0.
    """

    def __init__(
        self, counts: Iterable[tuple[Any, int]] = (), possible: Container[Any] = ()
    ) -> None:
        super().__init__(counts)
        self.possible = possible

    def __missing__(self, value: Any) -> int:
        if value not in self.possible:
            raise KeyError(value)
        return 0

    def __repr__(self) -> str:
        return spelt(dict(self))
