"""Laying pieces on a board."""

from typing import Any


def tiling(*args: Any) -> Any:
    raise NotImplementedError
