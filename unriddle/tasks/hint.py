"""What is the easiest thing to fill in next, or the best move to make?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal, overload

from ..core.arrays import Array
from ..core.declarations import Over
from ..core.dictionaries import Dictionary
from ..core.model import Model
from ..core.numbers import spelt, whole
from ..core.replay import Replay, State
from ..core.solution import Plan, Solution, checked_already
from ..core.spaces import StateSpace, refuse_for_spaces, states_of
from ..core.unknowns import Unknown
from ..puzzles.facts import Fact, Reason, Step, listed
from ..puzzles.givens import givens_parameter
from ..runtime.clock import GRACE, Clock
from ..runtime.errors import ModelError
from ..search.assignments import whole_assignment
from ..search.positions import Positions, some_starts, starting_at
from ..setting.deduction import steps_of
from ..setting.deduction.statement import Statement, every_unknown
from ..solvers.registry import Solver
from ._result import BaseResult, raise_if_stopped
from .solve import solve
from .steps import Unanswered, reason_about


@dataclass(kw_only=True, repr=False)
class Hint(BaseResult):
    """What `hint` returns. It is true if there is something to fill in.

    Attributes:
        status: "found"; "wrong", if something that was known is; "solved", if nothing is left;
            "none" or "multiple", if there is not just one solution; or "stopped".
        deduced, because: What follows, and its reasons, as in a `Step`.
        earlier: Steps that rule out candidates, if the reasons cite any.
        wrong: The known facts that are false.

    >>> from unriddle import hint
    >>> from unriddle.models.zebra import zebra
    >>> hint(zebra(), {"fox": 5, "zebra": 5}).wrong
    [<fox = 5>]
    """

    _success = "found"

    status: Literal["found", "wrong", "solved"] | Unanswered = "stopped"
    deduced: list[Fact] = field(default_factory=list)
    because: list[Reason] = field(default_factory=list)
    earlier: list[Step] = field(default_factory=list)
    wrong: list[Fact] = field(default_factory=list)

    @property
    def _step(self) -> Step:
        return Step(len(self.earlier) + 1, self.deduced, self.because, 0)

    def to_dict(self) -> dict[str, Any]:
        step = self._step.to_dict()
        return super().to_dict() | {key: step[key] for key in ("rules", "clues", "after")}

    def paragraphs(self) -> Iterator[str]:
        if self and self.earlier:
            yield from (step.numbered() for step in [*self.earlier, self._step])
        elif self.status != "stopped":
            yield str(self._step if self else self.reason)


@dataclass(kw_only=True, repr=False)
class MoveHint(Hint):
    """The `Hint` for a state space. It is true if there is a move to make.

    Attributes:
        status: "found"; "wrong", if a known move is not allowed or a known state breaks a rule;
            "solved", at a goal; "none", if no plan leads from there to one; or "stopped".
        move: The name of the first move of a cheapest plan from there. `deduced` holds it too.
        cost: That of the whole of that plan, this move included.
        leads_to: The state after the move.
        start: If the space has several starts, the one that the hint supposes.
        wrong: The known move that is not allowed, with its number.

    >>> from unriddle import hint
    >>> from unriddle.models.hanoi import hanoi
    >>> first = hint(hanoi(3))
    >>> first.cost, hint(hanoi(3), [first.move]).cost, hint(hanoi(3), first.leads_to).cost
    (7, 6, 6)
    """

    deduced: list[str] = field(default_factory=list)  # type: ignore[assignment]
    wrong: list[str] = field(default_factory=list)  # type: ignore[assignment]
    move: str | None = None
    cost: int | None = None
    leads_to: Solution | None = None
    start: Solution | None = None
    _remarks: list[str] = field(default_factory=list, repr=False)

    @property
    def _step(self) -> Step:
        return Step(1, [], [], 0)

    def paragraphs(self) -> Iterator[str]:
        if self.status != "stopped":
            yield "\n  ".join([str(self.move if self else self.reason), *self._remarks])

    def _look_ahead(
        self, space: StateSpace, known: Any, solver: Solver | None, clock: Clock
    ) -> None:
        states, (given, names) = states_of(space), _played(space, known)
        if given is not None and (fault := Replay(space).rules.fault(given)):
            self.status, self.reason = "wrong", f"wrong: that is no state, since {fault}"
            return
        starts = some_starts(space, clock, bool(names)) if given is None else [given]
        positions, start_of = Positions(space, starts, clock), dict[State, State]()
        for number, name in enumerate(names if starts else [], 1):
            if not positions.play(name):
                self.status, self.wrong = "wrong", [f"{number}. {name}"]
                self.reason = f"wrong: move {number}, {name!r}, is not allowed"
                return
        if given is not None or (names and starts):
            space = starting_at(space, list(start_of := positions.starts_by_state()))
        raise_if_stopped(best := solve(space, solver=solver, time_limit=clock.remaining))
        if not isinstance(plan := best.solution, Plan):
            self.status, self.reason = "none", "no solution: no plan leads from here to a goal"
            return
        here, self.cost = plan["states"][0].assignment, whole(best.objective)
        if len(starts) > 1:
            self.start = checked_already(states, start_of.get(here, here))
            self._remarks.append(f"from the start with {_in_words(self.start)}")
        if not plan["moves"]:
            self.status, self.reason = "solved", "solved: this is a goal"
            return
        self.status, self.deduced, self.leads_to = "found", plan["moves"][:1], plan["states"][1]
        (self.move,) = self.deduced
        if len(positions.after([here], self.move)) > 1:
            self._remarks.append(f"the one that leads to {_in_words(self.leads_to)}")
        self._remarks.append(f"left to go, with this one: {plan.described()}")


# fmt: off
@overload
def hint(
    model: StateSpace, known: str | Iterable[str] | Mapping[str, object] | None = None, *,
    solver: Solver | None = None, time_limit: float | None = None,
) -> MoveHint: ...
@overload
def hint(
    model: Model, known: str | Iterable[object] | Fact | Step | None = None, *,
    over: Over | None = None, solver: Solver | None = None, time_limit: float | None = None,
) -> Hint: ...
# fmt: on
def hint(
    model: Model,
    known: str | Iterable[object] | Fact | Step | None = None,
    *,
    over: Over | None = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> Hint:
    """Find the easiest thing to fill in next, and say why; or else point out a mistake.

    Args:
        model: It must have one solution, or be a `StateSpace`.
        known: What is filled in so far: the grid's rows, with None for a blank; a dict from names
            to values; facts or steps from earlier results; or the text of a file of those.
        over, solver, time_limit: As for `steps`.

    What a clue plainly states is taken as known, such as a given digit, or that the clue's own cell
    is not shaded. A cell's condition is worded by its array's name: "r1c4 is not shaded" for
    `shaded`, and "r1c4 has a bulb" for `bulbs`. Start the name with `is_` or `has_` to choose.

    For a state space it gives a best next move, as a `MoveHint`. `known` is then where the player
    stands, which by default is the start:

    - The moves made so far, as a list of names or as text with one to a line, such as what `solve`
      prints. A name may stand for several moves, unless that leaves the state in doubt. If the
      moves fit several starts, of at most 10,000, it supposes the best.
    - Or a state, as a dict from names to values, such as one of a plan's. Nothing checks that it
      can be reached.
    - Or a plan, or its JSON, whose moves are followed from its first state.

    >>> from unriddle import hint
    >>> from unriddle.models.zebra import zebra
    >>> print(hint(zebra()))
    blue = 2
      clues: Norwegian is next door to blue, Norwegian is first
    """
    if isinstance(model, StateSpace):
        refuse_for_spaces(model, over=over)
        with (move := MoveHint())._running(clock := Clock(time_limit)), clock.interrupting(GRACE):
            move._look_ahead(model, known, solver, clock)
        return move

    def work(statement: Statement, solution: Solution, clock: Clock) -> None:
        own = {id(unknown.term): unknown for unknown in statement.unknowns}
        stated = [] if known is None else _facts_in(known, model, _nameable(model, own))
        result.wrong = [x for x in dict.fromkeys(stated) if not _holds(x, solution)]
        if result.wrong:
            result.status, result.reason = "wrong", f"wrong: {listed(result.wrong)}"
            return
        facts = [replace(x, unknown=own[at]) for x in stated if (at := id(x.unknown.term)) in own]
        for step in steps_of(statement, map(statement.pair, facts), clock):
            if step.deduced[0].equal:
                result.status, result.deduced, result.because = "found", step.deduced, step.because
                return
            result.earlier.append(step)
        result.status, result.reason = "solved", "solved: there is nothing left to fill in"

    reason_about(model, over, solver, time_limit, result := Hint(), work)
    return result


def _played(space: StateSpace, known: Any) -> tuple[State | None, list[str]]:
    """The state from which the player set out, if that is known; and the moves made since."""
    from ..formats.entries import BadEntry
    from ..formats.played import MoveNames

    state, names = None, MoveNames(move.name for move in space.moves)
    if isinstance(known, Mapping) and "moves" in known:
        state, known = next(iter(known.get("states", [])), None), known["moves"]
    elif isinstance(known, Mapping):
        state, known = known, None
    try:
        if not isinstance(known, Iterable | None) or isinstance(known, Set):
            raise ModelError(f"known takes a list of moves, or a state, and not {known!r:.60}")
        moves = () if known is None else known
        played = names.in_text(moves) if isinstance(moves, str) else names.in_list(moves)
        return None if state is None else whole_assignment(space, state, "known"), played
    except ModelError as error:
        raise BadEntry(str(error)) from None


def _in_words(state: Solution) -> str:
    return ", ".join(f"{name} = {spelt(value)}" for name, value in state.items())


def _nameable(model: Model, own: dict[int, Unknown]) -> list[Unknown]:
    """A person may also speak of what has only one value, and of an unknown by another name."""
    keys = {unknown.key for unknown in own.values()}
    return [*own.values()] + [
        each
        for each in every_unknown(model)
        if each.key not in keys and (id(each.term) in own or each.term.lo == each.term.hi)
    ]


def _holds(fact: Fact, solution: Solution) -> bool:
    return (solution[fact.unknown.term] == fact.code) == fact.equal


def _facts_in(known: Any, model: Model, unknowns: list[Unknown]) -> list[Fact]:
    from ..exchange.minizinc.entries import itemised, outsiders
    from ..formats.entries import BadEntry, Entries

    try:
        known = itemised(known, model) if isinstance(known, str) else known
    except ModelError as error:
        raise BadEntry(str(error)) from None
    if isinstance(known, str):
        unknowns = [*unknowns, *outsiders(known, model)]
    # Rows fill the array named "grid", or else the only other that is to be filled in. Where there
    # is no array, a dictionary over a grid serves as one.
    boards = {x.name: x.grid for x in model.structures if isinstance(x, Dictionary) and x.grid}
    cells = [each for each in unknowns if len(each.key) == 3 and each.key[0] in model.named]
    cells = cells or [each for each in unknowns if each.key[0] in boards and each.cells]
    names = {str(each.key[0]) for each in [x for x in cells if x.term.lo < x.term.hi] or cells}
    if "grid" not in names and len(names) != 1:
        return Entries(unknowns, None).of(known)
    name = "grid" if "grid" in names else min(names)
    grid, origin, read = boards.get(name, model[name]), model.origin, None
    if isinstance(known, str) and isinstance(grid, Array) and origin and origin.puzzle.read:
        # A half-solved grid is then written just as the puzzle is.
        parameter = givens_parameter(origin, grid)
        read = origin.puzzle.read if parameter and parameter.name == origin.first else None
    shape = grid.shape if hasattr(grid, "shape") else tuple(map(len, grid.indices()))
    return Entries(unknowns, (name, shape), read).of(known)
