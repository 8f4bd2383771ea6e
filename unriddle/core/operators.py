"""Python's binary operators, each passed on as its symbol."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from ..runtime.errors import ModelError


@mypyc_attr(allow_interpreted_subclasses=True)
class Operand:  # noqa: PLW1641 (`protocols` gives it a hash that refuses)
    """The base of `Expr`. Compiled code enforces annotations, so these must allow anything."""

    def _operate(self, symbol: str, other: object, swapped: bool) -> Any:
        """`self symbol other`; or, if they are swapped, `other symbol self`."""
        raise NotImplementedError

    def __add__(self, other: object) -> Any:
        return self._operate("+", other, False)

    def __radd__(self, other: object) -> Any:
        return self._operate("+", other, False)

    def __sub__(self, other: object) -> Any:
        return self._operate("-", other, False)

    def __rsub__(self, other: object) -> Any:
        return self._operate("-", other, True)

    def __mul__(self, other: object) -> Any:
        return self._operate("*", other, False)

    def __rmul__(self, other: object) -> Any:
        return self._operate("*", other, False)

    def __floordiv__(self, other: object) -> Any:
        return self._operate("//", other, False)

    def __rfloordiv__(self, other: object) -> Any:
        return self._operate("//", other, True)

    def __mod__(self, other: object) -> Any:
        return self._operate("%", other, False)

    def __rmod__(self, other: object) -> Any:
        return self._operate("%", other, True)

    def __divmod__(self, other: object) -> Any:
        return self._operate("//", other, False), self._operate("%", other, False)

    def __pow__(self, other: object, modulus: object = None) -> Any:
        if modulus is not None:
            raise ModelError("pow() cannot take a modulus here: write x ** y % m")
        return self._operate("**", other, False)

    def __rpow__(self, other: object) -> Any:
        return self._operate("**", other, True)

    def __eq__(self, other: object) -> Any:
        return self._operate("==", other, False)

    def __ne__(self, other: object) -> Any:
        return self._operate("!=", other, False)

    def __lt__(self, other: object) -> Any:
        return self._operate("<", other, False)

    def __le__(self, other: object) -> Any:
        return self._operate("<=", other, False)

    def __gt__(self, other: object) -> Any:
        return self._operate(">", other, False)

    def __ge__(self, other: object) -> Any:
        return self._operate(">=", other, False)

    def __and__(self, other: object) -> Any:
        return self._operate("&", other, False)

    def __rand__(self, other: object) -> Any:
        return self._operate("&", other, False)

    def __or__(self, other: object) -> Any:
        return self._operate("|", other, False)

    def __ror__(self, other: object) -> Any:
        return self._operate("|", other, False)

    def __xor__(self, other: object) -> Any:
        return self._operate("^", other, False)

    def __rxor__(self, other: object) -> Any:
        return self._operate("^", other, False)
