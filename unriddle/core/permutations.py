"""A permutation of a model's (variable, value) pairs, which is what a symmetry comes to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..runtime.errors import ModelError
from .expressions import Expr

#: The index of a variable, and one of its values.
Pair = tuple[int, int]


@dataclass
class Permutation:
    """What it does not mention stays as it is. No variable is in both of its tables."""

    #: Where each of some variables goes, taking its value along.
    variables: dict[int, int] = field(default_factory=dict)
    #: Where each of some pairs goes. None leaves it out: no solution is said to take it.
    pairs: dict[Pair, Pair | None] = field(default_factory=dict)
    #: Rules of a structure that it is known to preserve, when they are all there.
    preserved: list[Expr] = field(default_factory=list, compare=False)
    #: Why it is false, if it is known to be so of any solution.
    fault: str | None = None

    @cached_property
    def split(self) -> set[int]:
        """The variables whose values may go different ways."""
        return {index for index, _ in self.pairs}

    @cached_property
    def targets(self) -> set[int]:
        """The variables that those values go to."""
        return (self.split | self.variables.keys()) - set(self.variables.values())

    def of(self, index: int, value: int) -> Pair | None:
        return self.pairs.get((index, value), (self.variables.get(index, index), value))

    def image(self, values: Sequence[int]) -> list[int] | None:
        """None if a pair is left out, or two go to one variable."""
        image = list(values)
        for source, target in self.variables.items():
            image[target] = values[source]
        reached = dict(filter(None, (self.of(index, values[index]) for index in self.split)))
        if len(reached) < len(self.split):
            return None
        for index, value in reached.items():
            image[index] = value
        return image

    def restricted_to(self, indices: set[int]) -> Permutation:
        return Permutation(
            {source: target for source, target in self.variables.items() if source in indices},
            {pair: image for pair, image in self.pairs.items() if pair[0] in indices},
        )

    def update(self, other: Permutation) -> None:
        """Take in one that moves other variables."""
        self.variables |= other.variables
        self.pairs |= other.pairs
        self.preserved += other.preserved
        self.fault = self.fault or other.fault


def check_one_to_one(sources: Sequence[Any], images: Sequence[Any]) -> None:
    first: dict[Any, int] = {}
    for at, image in enumerate(images):
        if (other := first.setdefault(image, at)) != at:
            raise ModelError(
                f"this symmetry moves {sources[other]!r} and {sources[at]!r} to the same place: "
                "it must be a permutation, so say where each goes"
            )
