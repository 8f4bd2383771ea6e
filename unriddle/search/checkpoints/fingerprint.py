"""How a checkpoint, proof or store tells one model from another. Stored files depend on all of it.

It is a hash tree. A node's hash comes from its declared shape: its class, its parameters and its
operands. Names and labels do not count.
"""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any

from ...constraints.base import Constraint, declared_parameters, declares_its_shape, own_attributes
from ...constraints.graphs.costs import RouteCost
from ...constraints.graphs.route import Route
from ...constraints.predicates import runs_users_code
from ...constraints.tables import Rows
from ...core.arrays import Array
from ...core.dictionaries import Dictionary
from ...core.domain import Domain
from ...core.expressions import Expr, Variable
from ...core.model import Model
from ...core.spaces import StateSpace
from ...core.walks import conjuncts
from ..projections import shown_variables
from .object_parts import Parts, parts_of_object


def fingerprint(model: Model, over: list[int] | None) -> str:
    """A checkpoint's, since version 2. The order of the conditions and the objective do not count.

    It changes if the rest of the model does, or any code or data that its conditions can reach.
    """
    hashes = _Hashes(_parts)
    conditions = sorted({hashes.of(condition) for condition in conjuncts(model.conditions)})
    domains = [variable.domain for variable in model.variables]
    return hashes.of([domains, over and sorted(over), conditions])


def experiment_fingerprint(model: Model) -> str:
    """A store's: a checkpoint's, with the objectives, the stated search and any MiniZinc source.

    A state space's has its start, its goal and its moves in order, as a stored plan has them.
    """
    shown = [variable.index for variable in shown_variables(model)]
    phases = [[list(variables), select, choose] for variables, select, choose in model.phases]
    parts: list[Any] = [fingerprint(model, shown), model.signs, model.objectives, phases]
    parts += [[rank, each.scale] for rank, each in model.rankings.items()]
    if isinstance(model, StateSpace):
        moves = [[move.cost, *move.roots] for move in model.moves]
        parts += [model.start_condition, model.goal_condition, moves]
    return _Hashes(_parts).of(parts + (model.source.wording if model.source else []))


def hashes_and_texts(nodes: list[Expr]) -> tuple[list[str], set[str]]:
    """Each one's part in that, and all the text and paths that they can reach."""
    texts: set[str] = set()

    def parts_of(value: Any) -> Parts:
        parts = _parts(value)
        items = list(parts.items)
        texts.update(each for each in items if type(each) is str)
        texts.update([str(value)] if isinstance(value, PurePath) else [])
        return parts._replace(items=items)

    return [*map(_Hashes(parts_of).of, nodes)], texts


def proof_fingerprint(model: Model) -> str:
    """It changes with the order of the conditions too, and with the objectives.

    It leaves out users' own code, so that it is the same under any version of Python.
    """
    domains = [variable.domain for variable in model.variables]
    return _Hashes(_parts_without_code).of(
        [domains, model.conditions, model.signs, model.objectives]
    )


class _Hashes:
    def __init__(self, parts_of: Callable[[Any], Parts]) -> None:
        self.parts_of = parts_of
        #: Each hash with its object, so that the id stays its own.
        self.by_id: dict[int, tuple[str, Any]] = {}

    def of(self, root: Any) -> str:
        """It keeps a stack of its own, since expressions and users' data may be deep."""
        depth_of: dict[int, int] = {}
        stack: list[tuple[Any, Parts, Iterator[Any], list[str]]] = []
        stack.append((None, Parts("", [root]), iter([root]), []))
        while True:
            whole, parts, remaining, texts = stack[-1]
            for part in remaining:
                if (text := self._known(part)) is not None:
                    texts.append(text)
                elif id(part) in depth_of:
                    texts.append(f"cycle of {len(stack) - depth_of[id(part)]}")
                else:
                    depth_of[id(part)], inner = len(stack), self.parts_of(part)
                    stack.append((part, inner, iter(inner.items), []))
                    break
            else:
                stack.pop()
                if not stack:
                    return texts[0]
                lines = "\n".join([parts.kind, *(texts if parts.ordered else sorted(texts))])
                self.by_id[id(whole)] = hashlib.sha256(lines.encode()).hexdigest(), whole
                stack[-1][3].append(self.by_id[id(whole)][0])

    def _known(self, value: Any) -> str | None:
        if type(value) is int:
            return hex(value)  # Python refuses to write a long one in decimal.
        if value is None or type(value) in (bool, str, float, bytes):
            return ascii(value)
        return self.by_id[id(value)][0] if id(value) in self.by_id else None


def _parts(value: Any) -> Parts:
    if isinstance(value, Variable):
        return Parts("variable", [value.index])
    if isinstance(value, RouteCost):  # It stands for a sum, which is what older files have.
        return _parts(value.decompose())
    if isinstance(value, Expr):
        return Parts("node", [type(value), _parameters(value), *value.args])
    if isinstance(value, Domain):
        return Parts("domain", [end for interval in value.intervals for end in interval])
    if isinstance(value, Rows):
        return Parts("rows", value.allowed, ordered=False)
    if isinstance(value, Array):
        return Parts("array", [value.shape, *value.items])
    if isinstance(value, Model):
        return Parts("model", [value.named, value.notes])
    if isinstance(value, Dictionary | Route):  # How it is drawn and named is no part of it.
        value = copy.copy(value)
        vars(value).pop("grid" if isinstance(value, Dictionary) else "_codes", None)
    return parts_of_object(value)


def _parts_without_code(value: Any) -> Parts:
    return Parts("code", value.args) if runs_users_code(value) else _parts(value)


def _parameters(node: Expr) -> Any:
    if not isinstance(node, Constraint):
        return node._parameters()
    if not declares_its_shape(node):
        named = own_attributes(node)
    else:
        # None is left out, so that a constraint can gain an optional parameter.
        named = {name: each for name, each in declared_parameters(node).items() if each is not None}
    return node._groups, sorted(named.items())
