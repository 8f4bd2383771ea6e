"""A move of a state space, and the changes that it makes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, ValuesView
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ..runtime.errors import ModelError
from .arithmetic import Element
from .arrays import Array
from .enumerations import EnumArray, EnumTerm
from .expressions import Expr, Variable
from .iterables import list_of
from .numbers import spelt
from .operands import as_terms, flattened, is_collection
from .rationals import has_fractions
from .text import texts_of
from .types import Nested
from .walks import postorder

#: What a move can change.
Target: TypeAlias = Expr | EnumTerm[Any] | Nested[Expr | EnumTerm[Any]] | Mapping[Any, "Target"]


class Clash(ModelError):
    """Two changes of a move have indices that turn out to be equal, and values that do not."""


class Update(NamedTuple):
    """`target` is a variable, or an `Element` that picks one by the old state."""

    target: Expr
    value: Expr


class Move(NamedTuple):
    """`place` is the file and line that declared it."""

    name: str
    updates: Sequence[Update]
    when: Expr
    cost: int
    place: str

    @property
    def roots(self) -> list[Expr]:
        return [self.when, *(term for update in self.updates for term in update)]

    def __str__(self) -> str:
        terms, guards = texts_of(self.roots[1:]), texts_of([x for x in self.when.args if not x.lo])
        parts = [f"{x} becomes {y}" for x, y in zip(terms[::2], terms[1::2], strict=True)]
        text = f"{self.name}: {', '.join(parts) or 'no change'}"
        text += f", when {' and '.join(guards)}" if guards else ""
        return f"{text}, cost {spelt(self.cost)}" if self.cost > 1 else text

    def clash(self, what: str = "one variable") -> Clash:
        return Clash(
            f"the move {self.name!r} at {self.place} gives {what} two values at once: "
            "say in when= that its indices differ"
        )


class Change:
    """What `becomes` returns, for `StateSpace.move`.

    Args:
        target, value: As for `becomes`.

    >>> from unriddle import StateSpace, becomes
    >>> x = StateSpace().int_var("x", 0, 9)
    >>> becomes(x, x + 1)
    becomes(x, (x + 1))
    """

    def __init__(self, target: Target, value: object) -> None:
        self.updates: list[Update] = []
        #: It is kept for the move to report, whose name is not yet known.
        self.fault: str | None = None
        try:
            self.updates = list(_updates(target, value))
        except ModelError as error:
            self.fault = str(error)

    def __int__(self) -> NoReturn:
        """It is called on whatever is given in place of a condition or a term."""
        raise ModelError(f"{self!r} is a change, which only a move makes: here, write ==")

    def __repr__(self) -> str:
        if self.fault:
            return f"<no change: {self.fault}>"
        return ", ".join(f"becomes({target!r}, {value!r})" for target, value in self.updates)


def becomes(target: Target, value: object) -> Change:
    """A change that a move makes: the target takes the value, which is read from the old state.

    Args:
        target: A variable; an array, a slice of one, a list or a dictionary; or an item at a
            variable index, such as `grid[row, col]`.
        value: A term or a named value. For several variables, one for each or one for all.

    A move is not allowed where its value is undefined, or its index is out of range. If two of its
    changes have indices that turn out to be equal, their values must agree, or the search that
    meets that state ends with an error.

    >>> from unriddle import StateSpace, becomes, solve
    >>> space = StateSpace()
    >>> pile = space.int_array("pile", 3, 1, 3)
    >>> space.start(pile == [2, 3, 1])
    >>> space.goal(pile == [1, 2, 3])
    >>> for k in 2, 3:
    ...     space.move(f"flip {k}", becomes(pile[:k], pile[:k][::-1]))
    >>> solve(space).solution["moves"]
    ['flip 2', 'flip 3']
    """
    return Change(target, value)


def updates_in(changes: Any) -> list[Update]:
    """Those of some changes, which may be in lists and generators."""
    updates: list[Update] = []
    for change in flattened(changes):
        if not isinstance(change, Change):
            raise ModelError(
                f"{change!r} is no change: write becomes(variable, value), "
                "or when= before a condition"
            )
        if change.fault:
            raise ModelError(change.fault)
        updates += change.updates
    changed: set[int] = set()
    for target, _ in updates:
        if id(target) in changed:
            raise ModelError(f"it changes {target!r} twice: keep one change")
        changed.add(id(target))
    return updates


def choices_in(target: Expr) -> list[Expr]:
    """The target, and whatever it may come to by its indices."""
    return postorder([target], lambda node: node.args[1:] if isinstance(node, Element) else ())


def _updates(target: Any, value: Any) -> Iterator[Update]:
    if isinstance(target, Expr | EnumTerm | Array | EnumArray):
        yield from _matched(target, value)
    elif isinstance(target, Mapping):
        if isinstance(value, list | Array | EnumArray) or (
            isinstance(value, Mapping) and set(value) != set(target)
        ):
            raise ModelError("a dictionary becomes one with the same keys, or a single value")
        for key, each in target.items():
            yield from _updates(each, value[key] if isinstance(value, Mapping) else value)
    elif is_collection(target):
        targets = list_of(target)
        values = _in_order(value) if is_collection(value) else [value] * len(targets)
        if len(values) != len(targets):
            raise ModelError(f"{len(targets)} things cannot become {len(values)}: give as many")
        for pair in zip(targets, values, strict=True):
            yield from _updates(*pair)
    else:
        raise _no_variable(target)


def _matched(target: Any, value: Any) -> Iterator[Update]:
    """`==` knows how to pair up arrays, and what number a named value has."""
    if isinstance(target, Array | EnumArray) and isinstance(value, Iterator | ValuesView):
        value = list(value)
    if has_fractions(leaves := flattened([target, value])):
        as_terms(leaves, "becomes")  # Refuses any that is not whole, which == would multiply out.
    equalities = target.__eq__(value)  # The operator may swap its operands.
    if equalities is NotImplemented or Array.of(equalities).shape != getattr(target, "shape", ()):
        raise ModelError(f"{target!r} cannot become more values than it has variables")
    for equality in Array.of(equalities).items:
        update = Update(*equality.args)
        for choice in choices_in(update.target):
            if not isinstance(choice, Variable | Element):
                raise _no_variable(choice)
        yield update


def _in_order(values: Any) -> list[Any]:
    if isinstance(values, Mapping | set | frozenset):
        raise ModelError("a list of variables becomes a list of values, and not a set or a dict")
    return list_of(values)


def _no_variable(thing: object) -> ModelError:
    return ModelError(
        f"it changes {thing!r}, which is no variable: becomes takes a variable first, "
        "or an array of them, or an item of one"
    )
