"""How many solutions give a term each of its values."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from ..core.numbers import spelt


class Distribution(dict[Any, int]):
    """A dict from values to numbers of solutions. It lists only the values that some solution has.

    To look up another of the `possible` values gives 0. `labels` has the text of any value that is
    not printed as in Python.
    """

    def __init__(
        self,
        counts: Iterable[tuple[Any, int]] = (),
        possible: Container[Any] = (),
        labels: Mapping[Any, str] | None = None,
    ) -> None:
        super().__init__(counts)
        self.possible, self.labels = possible, labels or {}

    def __missing__(self, value: Any) -> int:
        if value not in self.possible:
            raise KeyError(value)
        return 0

    def __repr__(self) -> str:
        return spelt(dict(self))
