"""Laying pieces on a board."""

from typing import Any


def placements(*args: Any) -> Any:
    raise NotImplementedError


def tiling(*args: Any) -> Any:
    raise NotImplementedError
