"""When two nodes are the same: they have one class, equal parameters and the same operands."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, final

from ..runtime.errors import ModelError
from .expressions import Expr, Variable
from .walks import identity, postorder


def kind_of(node: Expr) -> Hashable:
    """Equal for two nodes that would mean the same if they had the same operands."""
    parameters = node._parameters()
    kind: Any = type(node)
    return id(node) if parameters is None else (kind, parameters)


def shape_of(roots: Sequence[Expr]) -> Hashable:
    """Equal for two lists of terms that differ only in which variables they are about."""
    numbers: dict[int, int] = {}
    shape: list[Hashable] = []
    for node in postorder(roots):
        numbers[id(node)] = len(numbers)
        if isinstance(node, Variable):
            shape.append((node.domain, node.boolean))
        else:
            shape.append((kind_of(node), *[numbers[id(arg)] for arg in node.args]))
    return (*shape, *[numbers[id(root)] for root in roots])


@final
class Shapes:
    """Numbers nodes, so that two get one number exactly when they are the same."""

    def __init__(self) -> None:
        self._by_identity: dict[int, int] = {}
        self._by_shape: dict[Hashable, int] = {}
        self._numbered: list[Expr] = []  # Kept alive, since their identities are keys.

    def number(self, root: Expr) -> int:
        if (number := self._by_identity.get(identity(root))) is not None:
            return number
        if any(arg.args for arg in root.args):
            for node in postorder(root.args, self._unnumbered):
                if identity(node) not in self._by_identity:
                    self._add(node)
        return self._add(root)

    def _add(self, node: Expr) -> int:
        """Number a new node, whose operands are leaves or have their numbers."""
        operands = [self.number(arg) for arg in node.args]
        number = len(self._numbered)
        if not isinstance(node, Variable):  # Which is equal only to itself.
            number = self._by_shape.setdefault((kind_of(node), *operands), number)
        self._by_identity[identity(node)] = number
        self._numbered.append(node)
        return number

    def _unnumbered(self, node: Expr) -> Sequence[Expr]:
        return () if identity(node) in self._by_identity else node.args


def frozen(value: Any) -> Any:
    """A parameter in hashable form. What has no such form is equal only to itself."""
    if type(value) is int:  # Most are, and the test for a mapping is slow.
        return value
    if isinstance(value, (list, tuple)):
        return type(value), tuple([frozen(each) for each in value])
    if isinstance(value, Mapping):
        return type(value), tuple([(key, frozen(each)) for key, each in value.items()])
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Expr):
        raise ModelError(
            f"{value!r} is no parameter, since it has no value until it is solved: "
            "pass it to super().__init__ as an operand"
        )
    try:
        hash(value)
    except TypeError:
        return id, id(value)
    return type(value), value
