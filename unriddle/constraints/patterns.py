"""Terms that spell a regular expression."""

from typing import Any


def matches(*args: Any) -> Any:
    raise NotImplementedError
