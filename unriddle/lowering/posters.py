"""How a back end tells the lowering what it takes: a table from classes to posting functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ..core.domain import Domain

Use: TypeAlias = Literal["required", "implied", "reified"]

EVERY_USE: tuple[Use, ...] = "required", "implied", "reified"


@dataclass(frozen=True)
class Poster:
    """A posting function, with the terms on which it takes a global constraint whole.

    Whatever it does not take is decomposed. A plain function in a table has the defaults.
    """

    post: Callable[[Any, Any], Any]
    uses: tuple[Use, ...] = ("required",)
    #: A test of each node, beyond its being `ordinary`.
    when: Callable[[Any], bool] | None = None
    #: Whether an operand may be a variable plus a constant, and a variable may come twice.
    offsets: bool = False
    #: Whether an operand that is a condition comes as a literal, and a variable may come twice.
    literals: bool = False
    #: The values to which each operand of a required node is narrowed before it is posted.
    domains: Callable[[Any], list[Domain]] | None = None
    #: Conditions that follow from a required node, and are posted too since they prune more.
    implied: Callable[[Any], list[Any]] | None = None

    def __call__(self, target: Any, primitive: Any) -> Any:
        return self.post(target, primitive)

    def accepts(self, node: Any, use: Use) -> bool:
        return use in self.uses and node.ordinary and (self.when is None or self.when(node))
