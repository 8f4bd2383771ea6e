"""How a back end tells the lowering what it takes: a table from classes to posting functions."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ..constraints.base import Constraint
from ..core.domain import Domain
from ..core.expressions import Expr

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
    #: For a term: another that equals it, and is lowered in place of its decomposition.
    instead: Callable[[Any], Expr] | None = None

    def __call__(self, target: Any, primitive: Any) -> Any:
        return self.post(target, primitive)

    def accepts(self, node: Expr, use: Use) -> bool:
        is_ordinary = use in self.uses and isinstance(node, Constraint) and node.ordinary
        return is_ordinary and (self.when is None or self.when(node))


def places(node: Any) -> list[Domain]:
    """For a permutation, whose operands are places in its first group."""
    return [Domain.between(0, len(node.grouped(node.args)[0]) - 1)] * len(node.args)


def columns(table: Any) -> list[Domain]:
    return list(table.rows.columns)


def letters(automaton: Any) -> list[Domain]:
    return [Domain.of(value for out in automaton.moves for value in out)] * len(automaton.args)


def adds_up_below(limit: int, node: Any) -> bool:
    """A test of the magnitudes of a node's operands, for a back end that could overflow."""
    return bool(sum(max(-term.lo, term.hi) for term in node.args) < limit)


def gathered(beside: str, *families: str) -> dict[type, Callable[[Any, Any], Any]]:
    """The tables named POSTERS in these modules, which are in the same package as `beside`."""
    modules = [importlib.import_module(f"..{family}", beside) for family in families]
    return {kind: post for module in modules for kind, post in module.POSTERS.items()}
