"""Common divisors."""

from typing import Any


def gcd(*args: Any) -> Any:
    raise NotImplementedError
