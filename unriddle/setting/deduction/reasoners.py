"""Asks `learn` what follows from a few constraints and facts, and from which of them.

Where there are several constraints, each is posted on copies of its variables, which a switch ties
to the originals. A global constraint then keeps its own propagator, and can still be turned off.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from ...constraints.logic import implies
from ...core.domain import BOOLEAN
from ...core.expressions import Expr, Variable
from ...core.model import Model, Rule
from ...core.shapes import shape_of
from ...core.types import BoolVariable
from ...core.walks import postorder, scope, substitute
from ...lowering.provable import lower_provably
from ...puzzles.facts import Reason
from ...runtime.clock import Clock
from ...runtime.errors import Declined
from ...runtime.garbage import collector_paused
from ...search.decomposition_faults import Restatement
from ...solvers.learn.consequences import Consequences, Findings
from .statement import Constraint, Pair, Statement

E = TypeVar("E", bound=Consequences)

# A wider variable is tied to its copy by its bounds.
_MOST_VALUES_TIED = 64


class Deduction(NamedTuple):
    """The facts follow from the constraints at these places, and the facts that are `used`."""

    facts: tuple[Pair, ...]
    constraints: tuple[int, ...]
    used: tuple[Pair, ...]


class Reasoner(Generic[E]):
    """An engine, with its literal for each true fact and for each constraint's switch."""

    def __init__(
        self, engine: E, literals: dict[Pair, int], switches: dict[int, int], fixed: tuple[int, ...]
    ) -> None:
        self.engine, self.literals, self.switches, self.fixed = engine, literals, switches, fixed

    def ask(
        self,
        method: Callable[[list[int], list[int]], Findings],
        known: Sequence[Pair],
        wanted: Sequence[Pair],
        switched_on: Iterable[int] | None = None,
    ) -> list[Deduction]:
        """What this method of the engine finds. By default, every constraint is switched on."""
        if not wanted:
            return []
        literals, on = self.literals, list(self.switches if switched_on is None else switched_on)
        premises = [literals[pair] for pair in known] + [self.switches[place] for place in on]
        targets = [literals[pair] for pair in wanted]
        found, size = method(premises, targets), len(known)
        return [
            Deduction(
                tuple([wanted[at] for at in places]),
                self.fixed or tuple([on[at - size] for at in core if at >= size]),
                tuple([known[at] for at in core if at < size]),
            )
            for core, places in found.items()
        ]


class Reasoners:
    """Makes them. Constraints of one shape, such as the rows of a sudoku, share an engine."""

    def __init__(self, statement: Statement, clock: Clock) -> None:
        self.statement, self.clock = statement, clock
        self._shapes: dict[Hashable, int] = {}
        self._shape_of: dict[int, int] = {}
        self._engines: dict[tuple[type, int], Consequences] = {}

    def for_one(self, kind: type[E], place: int) -> Reasoner[E]:
        constraint = self.statement.constraints[place]
        if (shape := self._shape_of.get(place)) is None:
            shape = self._shape_of[place] = self._number_shape(constraint)
        if (engine := self._engines.get((kind, shape))) is None:
            draft = _Draft()
            draft.post(constraint.reason, draft.originals(constraint.variables))
            engine = self._engines[kind, shape] = self._engine(kind, draft, constraint.unknowns)
        assert isinstance(engine, kind)
        return Reasoner(engine, self._literals(engine, constraint.unknowns), {}, (place,))

    def for_several(
        self, kind: type[E], places: Sequence[int], unknowns: Sequence[int]
    ) -> Reasoner[E]:
        draft = _Draft()
        for place in places:
            constraint = self.statement.constraints[place]
            draft.post(constraint.reason, draft.copies(constraint.variables))
        engine = self._engine(kind, draft, unknowns)
        switches = dict(
            zip(places, engine.literals[len(engine.literals) - len(places) :], strict=True)
        )
        return Reasoner(engine, self._literals(engine, unknowns), switches, ())

    def _number_shape(self, constraint: Constraint) -> int:
        terms = [self.statement.unknowns[each].term for each in constraint.unknowns]
        values = [self.statement.values[each] for each in constraint.unknowns]
        shape = shape_of([*constraint.reason.conditions, *terms]), *values
        return self._shapes.setdefault(shape, len(self._shapes))

    def _engine(self, kind: type[E], draft: _Draft, unknowns: Sequence[int]) -> E:
        statement, listed = self.statement, []
        for place in unknowns:
            index = draft.index_of(statement.unknowns[place].term, statement.variables[place])
            listed += [(index, value) for value in statement.values[place]]
        listed += [(switch, 1) for switch in draft.switches]
        with collector_paused():
            flat = lower_provably(draft.model, self.clock)
            return kind(flat, listed, draft.links, self.clock.tick)

    def _literals(self, engine: Consequences, unknowns: Sequence[int]) -> dict[Pair, int]:
        statement, found, literals = self.statement, {}, iter(engine.literals)
        for place in unknowns:
            answer = statement.answer[place]
            for value in statement.values[place]:
                found[place, value] = next(literals) ^ (value != answer)
        return found


class _Draft:
    """A model with just the variables that some constraints need."""

    def __init__(self) -> None:
        self.model = Model()
        self.switches: list[int] = []
        self.links: list[tuple[int, int, int]] = []
        self._originals: dict[int, Variable] = {}

    def originals(self, variables: Sequence[Variable]) -> dict[int, Expr]:
        """What stands here for each of these, by its `id`."""
        for variable in variables:
            if id(variable) not in self._originals:
                self._originals[id(variable)] = self._like(variable)
        return {id(variable): self._originals[id(variable)] for variable in variables}

    def copies(self, variables: Sequence[Variable]) -> dict[int, Expr]:
        """The same, for new copies that a new switch ties to those."""
        self.originals(variables)
        switch = cast(BoolVariable, self.model.hidden_var("switch", BOOLEAN, boolean=True))
        copies: dict[int, Expr] = {}
        self.switches.append(switch.index)
        for variable in variables:
            original = self._originals[id(variable)]
            copies[id(variable)] = twin = self._like(variable)
            if variable.domain.size <= _MOST_VALUES_TIED:
                self.links.append((switch.index, original.index, twin.index))
            else:
                self._require(
                    [implies(switch, original <= twin), implies(switch, twin <= original)]
                )
        return copies

    def post(self, reason: Reason, variables: dict[int, Expr]) -> None:
        conditions = substitute(reason.conditions, variables)
        for node in postorder(conditions):
            if not type(node).__module__.startswith("unriddle."):
                _check_decomposes_by_operands(node)
        self._require(conditions, reason.text)

    def index_of(self, term: Expr, variables: Sequence[Variable]) -> int:
        """That of a variable that equals an unknown's term."""
        (local,) = substitute([term], self.originals(variables))
        if isinstance(local, Variable):
            return local.index
        holds = self.model.hidden_var("holds", BOOLEAN, boolean=True)
        self._require([holds == local])
        return holds.index

    def _like(self, variable: Variable) -> Variable:
        return self.model.hidden_var(variable.name, variable.domain, boolean=variable.boolean)

    def _require(self, conditions: Iterable[Expr], label: str | None = None) -> None:
        self.model.rules += [Rule(condition, label, "", 0) for condition in conditions]


def _check_decomposes_by_operands(node: Expr) -> None:
    """Any variable that it kept elsewhere would be taken for another of the draft's."""
    if len(Restatement(node).variables) > len(scope(node)):
        raise Declined(f"{type(node).__name__}.decompose must take its variables from self.args")
