"""What a move does, as conditions on the old state and a term for each variable that it changes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.arithmetic import IfThenElse
from ..core.conditions import And, Or
from ..core.expressions import Expr, Variable
from ..core.moves import Update


class Transition(NamedTuple):
    """`values` is by the variables' indices, and is defined wherever `conditions` hold.

    In each of `clashes`, two updates would give one variable different values.
    """

    conditions: list[Expr]
    values: dict[int, Expr]
    clashes: list[Expr]


def transition_of(updates: Sequence[Update]) -> Transition:
    transition = Transition([], {}, [])
    earlier: dict[int, list[tuple[Expr, Expr]]] = {}
    for target, value in updates:
        transition.conditions.extend(term >= term.lo for term in (target, value) if not term.total)
        for variable, tests in _candidates(target):
            index, is_picked = variable.index, And(tests)
            for was_picked, other in earlier.setdefault(index, []):
                if other is not value:
                    transition.clashes.append(And([was_picked, is_picked, other != value]))
            earlier[index].append((is_picked, value))
            otherwise = transition.values.get(index, variable)
            transition.values[index] = IfThenElse([is_picked, value, otherwise]) if tests else value
    return transition


def is_a_clash(when: Expr, transition: Transition) -> Expr:
    return And([when, *transition.conditions, Or(transition.clashes)])


def _candidates(target: Expr) -> Iterator[tuple[Variable, list[Expr]]]:
    """Each variable that it may be, with what its indices then are."""
    if isinstance(target, Variable):
        yield target, []
        return
    index, *items = target.args
    for place in range(max(index.lo, 0), min(index.hi + 1, len(items))):
        test = index == place
        yield from ((variable, [test, *more]) for variable, more in _candidates(items[place]))
