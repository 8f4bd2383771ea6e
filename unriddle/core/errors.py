"""The faults in a model that other code needs to tell apart."""

from __future__ import annotations

from typing import Any

from ..runtime.errors import ModelError


class FalseSymmetry(ModelError):
    """A declared symmetry takes this `solution` to something that is none."""

    def __init__(self, message: str, solution: Any = None) -> None:
        super().__init__(message)
        self.solution = solution


class FaultyConstraint(ModelError):
    """The `decompose` or `violated` of a user's constraint does not agree with its `meaning`."""


class NoSuchName(ModelError, KeyError):
    """A lookup by name failed; a KeyError too, so that `Mapping.get` works."""

    __str__ = Exception.__str__


class NoSuchIndex(ModelError, IndexError):
    """A constant index is outside its array."""


class PredicateError(ModelError):
    """A user's function, called as a predicate or a meaning, has failed."""
