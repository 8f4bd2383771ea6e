"""Sequences that a finite automaton accepts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, TypeAlias

from ..core.arithmetic import Element, IfThenElse, Sum
from ..core.codes import names_in, spelt_value
from ..core.conditions import And, Or
from ..core.domain import Domain
from ..core.enumerations import Comparables, coded_terms
from ..core.expressions import Constant, Expr, Term, Truth
from ..core.iterables import items_of, list_of
from ..core.limits import check_size
from ..core.operands import leaves_of
from ..core.types import Condition
from ..runtime.errors import ModelError, warn
from .base import Constraint, examples, listed
from .nondeterminism import Automaton, Moves, TooLarge, determinised
from .tables import OneOf

#: One state, or a set or a list of them.
States: TypeAlias = Hashable | Iterable[Hashable]

#: By being made deterministic, an automaton may double its states and gain this many more.
_SPARE_STATES = 250


class Regular(Constraint, parameters=["moves", "accepting", "by_runs"]):
    """States are numbered from 0, the start. `moves[state]` maps a value to the next state."""

    function = "regular"
    #: Whether it decomposes as a nondeterministic one does, which is smaller where moves are few.
    by_runs: bool | None = None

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
        if self.by_runs:
            moves: Moves = [{value: (to,) for value, to in out.items()} for out in self.moves]
            return Nondeterministic(self.args, Automaton(moves, self.accepting)).decompose()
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
        return _spelt(self, args, self.transitions, self.accepting)


class Nondeterministic(Constraint, parameters=["automaton"]):
    """An automaton that would have too many states if it were made deterministic."""

    function = "regular"

    def __init__(self, xs: Sequence[Expr], automaton: Automaton) -> None:
        super().__init__(xs)
        self.automaton = automaton

    def meaning(self, values: Sequence[int]) -> bool:
        return not self.violated(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        return not reduce(self.automaton.after, values, {0}) & self.automaton.accepting

    def decompose(self) -> Expr:
        """For each place and each state, whether some run is there. The terms determine that."""
        layers = self.automaton.layers(len(self.args))
        here: dict[int, Expr] = dict.fromkeys(layers[0], Truth(1))
        for x, layer in zip(self.args, layers[1:], strict=True):
            arriving: dict[int, list[Expr]] = {to: [] for to in sorted(layer)}
            for state, is_here in here.items():
                values: dict[int, list[int]] = {}
                for value, targets in self.automaton.moves[state].items():
                    for to in layer.intersection(targets):
                        values.setdefault(to, []).append(value)
                for to, each in values.items():
                    arriving[to].append(And([is_here, OneOf(x, Domain.of(each))]))
            here = {to: Or(ways) for to, ways in arriving.items()}
        return Or(here.values())

    def spell(self, args: Sequence[str]) -> str:
        moves, accepting = self.automaton
        arcs = [(s, x, set(to)) for s, out in enumerate(moves) for x, to in out.items()]
        return _spelt(self, args, arcs, accepting)


def _spelt(node: Expr, args: Sequence[str], arcs: Iterable[Any], accepting: Iterable[int]) -> str:
    names = names_in(node.args)
    moves = (f"({state}, {spelt_value(value, names)}): {to}" for state, value, to in arcs)
    return f"regular({listed(args)}, {{{', '.join(moves)}}}, 0, {sorted(accepting)})"


def accepted(xs: Sequence[Expr], automaton: Automaton) -> Constraint:
    """The condition that it accepts them. Back ends do far better if it is deterministic."""
    for spare, length in (_SPARE_STATES, None), (_SPARE_STATES * 20, len(xs)):
        most = 2 * len(automaton.moves) + spare
        check_size(terms=(length or 0) * sum(map(len, automaton.moves)))
        with suppress(TooLarge):
            rule = _deterministic(xs, determinised(automaton, most, length))
            rule.by_runs = True
            return rule
    return Nondeterministic(xs, automaton)


def _deterministic(xs: Sequence[Expr], automaton: Automaton) -> Regular:
    moves = [{value: to for value, (to,) in out.items()} for out in automaton.moves]
    return Regular(xs, moves, automaton.accepting)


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
    transitions: Mapping[Any, States] | Iterable[tuple[Hashable, Hashable, Hashable]],
    start: States,
    accepting: Iterable[Hashable],
) -> Condition:
    """The condition that a finite automaton, reading the terms in order, accepts them.

    The automaton may be nondeterministic. It then accepts if any of its runs does, and a sequence
    counts once however many do.

    Args:
        xs: A list or an array of terms.
        transitions: A dict, `{(state, value): next state}`, with a set or a list where there are
            several next states; or a list of `(state, value, next state)`. A pair that is missing
            rejects.
        start: The first state, or a set or a list of them. A state is any hashable value.
        accepting: The states in which it may end.

    >>> from unriddle import Model, count, regular
    >>> model = Model()
    >>> no_two_ones = {("free", 0): "free", ("free", 1): "used", ("used", 0): "free"}
    >>> model.add(regular(model.int_array("x", 4, 0, 1), no_two_ones, "free", ["free", "used"]))
    >>> count(model)
    8
    """
    if isinstance(accepting, str) or not isinstance(accepting, Iterable):
        raise ModelError(f"regular takes a collection of accepting states: write [{accepting!r}]")
    terms, numbering = coded_terms(leaves_of(xs, "regular"), "regular")
    arcs, final = _arcs_in(transitions), list(items_of(accepting))
    try:
        known = {*(state for state, _, _ in arcs), *final}
        starts = _states_in(start, known)
        arcs = [(state, value, _states_in(to, known)) for state, value, to in arcs]
        first = starts[0] if len(starts) == 1 else object()
        states = dict.fromkeys([first, *(arc[0] for arc in arcs), *(s for a in arcs for s in a[2])])
    except TypeError as error:
        raise ModelError(f"a state of regular is text, a number or a tuple: {error}") from None
    numbers = {state: number for number, state in enumerate(states)}
    moves: Moves = [{} for _ in states]
    for state, value, targets in arcs:
        code, reached = numbering.code(value), {numbers[to] for to in targets}
        for number in {numbers[state], *[0] * (state in starts)} if reached else ():
            moves[number][code] = tuple(sorted(reached.union(moves[number].get(code, ()))))
    ends = {numbers[state] for state in final if state in numbers}
    automaton = Automaton(moves, frozenset(ends | {0 for state in starts if state in final}))
    return (_deterministic if automaton.is_deterministic else accepted)(terms, automaton)


def _arcs_in(transitions: Any) -> list[tuple[Any, Any, Any]]:
    arcs = [transitions]
    if isinstance(transitions, Mapping):
        arcs = [(*key, to) if isinstance(key, tuple) else () for key, to in transitions.items()]
    elif isinstance(transitions, Iterable):
        arcs = list_of(transitions)
    if not all(isinstance(arc, (tuple, list)) and len(arc) == 3 for arc in arcs):
        raise ModelError("regular takes its transitions as a dict: write {(state, value): state}")
    return arcs


def _states_in(given: Any, known: set[Any]) -> list[Any]:
    """A frozenset of states is several too, unless it is itself a state that goes on or accepts."""
    if isinstance(given, (set, list)):
        return list(items_of(given))
    if given in known or not isinstance(given, (tuple, frozenset)):
        return [given]
    if isinstance(given, frozenset) and not known.isdisjoint(given):
        return list(items_of(given))
    if given and known.issuperset(given):
        warn(f"regular takes {given!r} as one state: for several, write {list(given)!r}")
    return [given]
