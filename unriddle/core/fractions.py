"""Exact rational terms."""

from typing import Any


def fraction(*args: Any) -> Any:
    raise NotImplementedError
