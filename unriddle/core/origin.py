"""The call of a puzzle's function that made a model.

Models and puzzles are both built on this, so neither's type is named here.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .snapshots import Snapshot


@dataclass(frozen=True)
class Origin:
    """The call that made a model."""

    puzzle: Any
    snapshot: Snapshot
    extent: tuple[int, ...]
    inner: Origin | None

    @property
    def arguments(self) -> dict[str, Any]:
        """As they were at the call. Each use gets its own copy, which it may change."""
        return dict(Snapshot(self.snapshot.value).value)

    @property
    def first(self) -> str:
        """The name of the puzzle's first parameter, which is the one that a file fills."""
        return next(iter(self.puzzle.signature.parameters), "")

    def called_with(self, name: str, value: Any) -> Any:
        """The model that the call would have made, with this one argument changed."""
        bound = self.puzzle.signature.bind_partial()
        bound.arguments.update(self.arguments | {name: value})
        return self.puzzle(*bound.args, **bound.kwargs)

    def unaltered(self, model: Any) -> bool:
        """Whether the call would make just this model again."""
        return self.extent == extent_of(model) and self.snapshot.faithful

    def having(self, hook: str) -> Origin | None:
        """The outermost call whose puzzle supplies this hook."""
        return self if getattr(self.puzzle, hook) else self.inner and self.inner.having(hook)


def extent_of(model: Any) -> tuple[int, ...]:
    # A model only ever grows, so its sizes tell whether it has changed.
    return len(model.variables), len(model.rules), len(model.signs), len(model.preferences)


def call_in_words(name: str, arguments: dict[str, Any]) -> str:
    """As on the command line, with those of the arguments that are short."""
    short = (
        f"{parameter}={value}"
        for parameter, value in arguments.items()
        if (isinstance(value, float | str) and len(str(value)) < 40 and "\n" not in str(value))
        or (isinstance(value, int) and value.bit_length() < 128)
    )
    return " ".join([name, *short])
