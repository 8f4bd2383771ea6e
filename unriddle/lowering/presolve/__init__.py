"""Reasoning before search: a list of passes over the primitives."""

from __future__ import annotations

from dataclasses import dataclass

from ...runtime.clock import Clock
from ..builder import Builder
from ..posters import Poster


@dataclass(frozen=True)
class Presolve:
    without: str = ""

    def __call__(self, builder: Builder, posters: dict[type, Poster], clock: Clock) -> None:
        pass
