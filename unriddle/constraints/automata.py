"""Sequences that a finite automaton accepts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from ..core.arithmetic import Element, IfThenElse, Sum
from ..core.arrays import leaves_of
from ..core.codes import names_in, spelt_value
from ..core.domain import Domain
from ..core.enumerations import Comparables, coded_terms
from ..core.expressions import Constant, Expr, Term
from ..core.iterables import items_of
from ..core.types import Condition
from ..runtime.errors import ModelError
from .base import Constraint, examples, listed
from .tables import OneOf


class Regular(Constraint, parameters=["moves", "accepting"]):
    """States are numbered from 0, the start. `moves[state]` maps a value to the next state."""

    function = "regular"

    def __init__(
        self, xs: Iterable[Term], moves: list[dict[int, int]], accepting: Iterable[int]
    ) -> None:
        super().__init__(xs)
        self.moves, self.accepting = moves, frozenset(accepting)

    @property
    def ordinary(self) -> bool:
        return bool(self.args and self.accepting and self.moves[0])

    @property
    def transitions(self) -> list[tuple[int, int, int]]:
        return [(s, value, to) for s, out in enumerate(self.moves) for value, to in out.items()]

    def meaning(self, values: Sequence[int]) -> bool:
        state = 0
        for value in values:
            if value not in self.moves[state]:
                return False
            state = self.moves[state][value]
        return state in self.accepting

    def violated(self, values: Sequence[int | None]) -> bool:
        states = {0}
        for value in values:
            if value is None:
                states = {to for state in states for to in self.moves[state].values()}
            else:
                states = {self.moves[s][value] for s in states if value in self.moves[s]}
        return not states & self.accepting

    def decompose(self) -> Expr:
        # One more state absorbs rejected input, and one more letter stands for all unknown values.
        dead = len(self.moves)
        alphabet = sorted({value for out in self.moves for value in out})
        following = [
            Constant(out.get(value, dead))  # type: ignore[arg-type]
            for out in [*self.moves, {}]
            for value in [None, *alphabet]
        ]
        state: Expr = Constant(0)
        for x in self.args:
            state = Element(state * (len(alphabet) + 1) + _letter(x, alphabet), following)
        return OneOf(state, Domain.of(self.accepting))

    def spell(self, args: Sequence[str]) -> str:
        names = names_in(self.args)
        moves = (f"({s}, {spelt_value(value, names)}): {to}" for s, value, to in self.transitions)
        return f"regular({listed(args)}, {{{', '.join(moves)}}}, 0, {sorted(self.accepting)})"


def _letter(x: Expr, alphabet: list[int]) -> Expr:
    """The place of `x` in the alphabet, counted from 1; 0 if it is not there."""
    letters = Domain.of(alphabet)
    if len(letters.intervals) == 1:
        return IfThenElse([OneOf(x, letters), x - letters.lo + 1, Constant(0)])
    return Sum([x == value for value in alphabet], range(1, len(alphabet) + 1))


_EVEN_ONES = {("even", 0): "even", ("even", 1): "odd", ("odd", 0): "odd", ("odd", 1): "even"}


@examples(
    (([1, 0, 1], _EVEN_ONES, "even", ["even"]), True),
    (([], {}, 0, [0]), True),
    (([2, -1], {(0, 2): 1, (1, -1): 0}, 0, [0]), True),
    (([1, 0], _EVEN_ONES, "even", ["even"]), False),
    (([1, 2], _EVEN_ONES, "even", ["even", "odd"]), False),
    (([1], _EVEN_ONES, "even", []), False),
)
def regular(
    xs: Comparables,
    transitions: Mapping[Any, Hashable],
    start: Hashable,
    accepting: Iterable[Hashable],
) -> Condition:
    """The condition that a finite automaton, reading the terms in order, accepts them.

    Args:
        xs: A list or an array of terms.
        transitions: A dict, `{(state, value): next state}`. A pair that is missing rejects.
        start: The first state. A state is any hashable value.
        accepting: The states in which it may end.

    >>> from unriddle import Model, count, regular
    >>> model = Model()
    >>> no_two_ones = {("free", 0): "free", ("free", 1): "used", ("used", 0): "free"}
    >>> model.add(regular(model.int_array("x", 4, 0, 1), no_two_ones, "free", ["free", "used"]))
    >>> count(model)
    8
    """
    if not isinstance(transitions, Mapping) or not all(
        isinstance(key, tuple) and len(key) == 2 for key in transitions
    ):
        raise ModelError("regular takes its transitions as a dict: write {(state, value): state}")
    if isinstance(accepting, str) or not isinstance(accepting, Iterable):
        raise ModelError(f"regular takes a collection of accepting states: write [{accepting!r}]")
    terms, numbering = coded_terms(leaves_of(xs, "regular"), "regular")
    states = dict.fromkeys([start, *(state for state, _ in transitions), *transitions.values()])
    numbers = {state: number for number, state in enumerate(states)}
    moves: list[dict[int, int]] = [{} for _ in states]
    for (state, value), to in transitions.items():
        moves[numbers[state]][numbering.code(value)] = numbers[to]
    return Regular(
        terms, moves, [numbers[state] for state in items_of(accepting) if state in numbers]
    )
