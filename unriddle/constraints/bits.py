"""Operations on the bits of whole numbers."""

from typing import Any


def bit_and(*args: Any) -> Any:
    raise NotImplementedError


def bit_or(*args: Any) -> Any:
    raise NotImplementedError


def bit_xor(*args: Any) -> Any:
    raise NotImplementedError
