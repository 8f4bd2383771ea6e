"""The integers that stand for named values. Back ends see only these; printing shows the names.

Within a model each value has one code, so any two of its named variables can be compared.

The leaves of an expression remember what their codes stand for, which is all that printing needs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, ClassVar, final

from mypy_extensions import mypyc_attr

from .arithmetic import Element, IfThenElse
from .domain import Domain
from .expressions import Constant, Expr, Variable
from .numbers import spelt
from .walks import postorder


@final
@mypyc_attr(serializable=True)
class CodeVariable(Variable):
    """`names` gives the value that each of its codes stands for."""

    _fields: ClassVar[tuple[str, ...]] = (*Variable._fields, "names")

    def __init__(self, index: int, name: str, domain: Domain, names: dict[int, Any]) -> None:
        super().__init__(index, name, domain)
        self.names = names


@final
@mypyc_attr(serializable=True)
class CodeConstant(Constant):
    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "names")

    def __init__(self, code: int, value: Any) -> None:
        super().__init__(code)
        self.names: dict[int, Any] = {code: value}

    def spell(self, args: Sequence[str]) -> str:
        return spelt_value(self.lo, self.names)


def names_in(terms: Iterable[Expr]) -> dict[int, Any]:
    """What each code that these terms can take stands for. It is empty if they are numbers."""
    leaves = postorder(terms, _alternatives)
    return merged([each.names for each in leaves if isinstance(each, (CodeVariable, CodeConstant))])


def merged(tables: list[dict[int, Any]]) -> dict[int, Any]:
    distinct = {id(table): table for table in tables}
    if len(distinct) == 1:
        return tables[0]
    return {code: value for table in distinct.values() for code, value in table.items()}


def spelt_value(number: int, names: dict[int, Any]) -> str:
    """A number or a code, as Python source."""
    value = names.get(number, number)
    return f"{type(value).__name__}.{value.name}" if isinstance(value, Enum) else spelt(value)


def spelt_values(numbers: Iterable[int], terms: Iterable[Expr]) -> str:
    """A list of values that these terms are compared with, as Python source."""
    names = names_in(terms)
    return f"[{', '.join([spelt_value(number, names) for number in numbers])}]"


def range_of(variable: Variable) -> str:
    """The values that a variable may take, in words."""
    if isinstance(variable, CodeVariable):
        return f"in {spelt_values(variable.names, [variable])}"
    if variable.boolean:
        return "true or false"
    if len(variable.domain.intervals) > 1:
        return f"in {variable.domain}"
    return f"in {spelt(variable.lo)}..{spelt(variable.hi)}"


def _alternatives(node: Expr) -> Sequence[Expr]:
    return node.args[1:] if isinstance(node, (Element, IfThenElse)) else ()
