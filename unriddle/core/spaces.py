"""A state space: a model whose variables change, by moves, from a start to a goal."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from ..runtime.errors import ModelError
from .conditions import And
from .decomposition import conjunction
from .expressions import Expr
from .model import Model, Rule, require_model
from .moves import Change, Move, updates_in
from .numbers import Bounds, spelt, whole
from .protocols import Whole
from .text import texts_of
from .types import Conditions, Nested, Proposition
from .walks import postorder

_VERBS = "solve, solutions, count, unique, sample, hint, reachable, check or compare"


class PlanCost(Expr):
    """A space's objective. It is no function of one state, so only a replay can work it out."""

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return 0, sys.maxsize

    def spell(self, args: Sequence[str]) -> str:
        return "the cost of the plan"


class StateSpace(Model):
    """A puzzle of moves. Its solutions are the cheapest *plans* that lead from a start to a goal.

    Its variables are declared as a `Model`'s are, and a *state* is a value for each. `add` states
    what must hold in every state. The names "moves" and "states" are kept for the plan.

    A `symmetry` of a space must turn each move into one of the same cost. `explore` then keeps one
    state for each class, as far as the symmetry respects the rules and the goal, or for
    `reachable` the start. Plans and states are still counted in full.

    >>> from unriddle import StateSpace, becomes, count, solve
    >>> space = StateSpace()
    >>> n = space.int_var("n", 0, 99)
    >>> space.start(n == 1)
    >>> space.goal(n == 10)
    >>> space.move("add 1", becomes(n, n + 1))
    >>> space.move("double", becomes(n, 2 * n))
    >>> [state[n] for state in solve(space).solution["states"]], count(space)
    ([1, 2, 4, 5, 10], 2)
    """

    def __init__(self) -> None:
        super().__init__()
        #: Each is None until it has been stated.
        self.starts: tuple[Rule, ...] | None = None
        self.goals: tuple[Rule, ...] | None = None
        self.moves: list[Move] = []
        self._stated = [PlanCost(())]

    def start(
        self,
        *conditions: Proposition | Conditions,
        label: str | None = None,
        name: str | None = None,
    ) -> None:
        """Say what holds before the first move. A plan may begin at any state in which it does.

        Args:
            conditions, label, name: As for `Model.add`. Calls add up.

        >>> from unriddle import StateSpace, reachable
        >>> space = StateSpace()
        >>> space.start(space.int_var("n", 0, 9) < 3)
        >>> reachable(space)
        {0: 3}
        """
        self.starts = (*(self.starts or ()), *self._rules_of("start", conditions, label, name))

    def goal(
        self,
        *conditions: Proposition | Conditions,
        label: str | None = None,
        name: str | None = None,
    ) -> None:
        """Say what holds after the last move. A plan may end at any state in which it does.

        Args:
            conditions, label, name: As for `Model.add`. Calls add up.

        >>> from unriddle import StateSpace, solve
        >>> space = StateSpace()
        >>> lit = space.bool_var("lit")
        >>> space.start(~lit)
        >>> space.goal(lit)
        >>> solve(space).status
        'unsatisfiable'
        """
        self.goals = (*(self.goals or ()), *self._rules_of("goal", conditions, label, name))

    def move(
        self,
        name: str,
        *changes: Change | Nested[Change],
        when: Proposition | Conditions = True,
        cost: Whole = 1,
    ) -> None:
        """Declare a move. Every value is read from the old state, and what is not changed stays.

        A move is not allowed where it would take a variable out of its range, or break a rule.

        Args:
            name: What a plan calls it. Several moves may have one name.
            changes: What `becomes` returns, or lists and generators of those.
            when: A condition that must hold before it, or a list of them.
            cost: A whole number, 1 or more.

        >>> from unriddle import StateSpace, becomes, solve
        >>> space = StateSpace()
        >>> floor = space.int_var("floor", 0, 9)
        >>> space.start(floor == 0)
        >>> space.goal(floor == 6)
        >>> space.move("stairs", becomes(floor, floor + 1), cost=2)
        >>> space.move("lift", becomes(floor, floor + 5), when=floor == 0, cost=3)
        >>> solve(space).solution["moves"], solve(space).objective
        (['lift', 'stairs'], 5)
        """
        if not isinstance(name, str):
            raise ModelError(
                f'a move\'s name comes first, as in move("fill", becomes(x, 5)), and not {name!r}'
            )
        caller = sys._getframe(1)
        place = f"{caller.f_code.co_filename}:{caller.f_lineno}"
        try:
            move = Move(name, updates_in(changes), conjunction(when, "when="), _cost(cost), place)
            self._admit(move.roots)
        except ModelError as error:
            raise ModelError(f"the move {name!r}: {error}") from None
        self.moves.append(move)

    @property
    def start_condition(self) -> Expr:
        if self.starts is None:
            raise ModelError("this space has no start: state it, as in space.start(x == 0)")
        return And(rule.condition for rule in self.starts)

    @property
    def goal_condition(self) -> Expr:
        if self.goals is None:
            raise ModelError("this space has no goal: state it, as in space.goal(x == 4)")
        return And(rule.condition for rule in self.goals)

    def copy(self) -> StateSpace:
        """A space with the same variables, to which more can be added without changing this one.

        >>> from unriddle import StateSpace
        >>> space = StateSpace()
        >>> space.copy().move("wait")
        >>> space.moves
        []
        """
        clone = StateSpace()
        vars(clone).update(vars(super().copy()))
        return clone

    def __repr__(self) -> str:
        return f"<StateSpace: {len(self.variables)} variables, {len(self.moves)} moves>"

    def __getstate__(self) -> tuple[list[Expr], dict[str, Any]]:
        roots = [
            rule.condition for rule in (*self.rules, *(self.starts or ()), *(self.goals or ()))
        ]
        roots += [root for move in self.moves for root in move.roots]
        return postorder(roots), super().__getstate__()[1]

    def _sections(self) -> dict[str, list[str]]:
        return super()._sections() | {
            "Minimise": [],
            "Start": texts_of([rule.condition for rule in self.starts or ()]),
            "Goal": texts_of([rule.condition for rule in self.goals or ()]),
            "Moves": [*map(str, self.moves)],
        }

    def _drop_objectives(self) -> None:
        """The cost of its moves is part of what it is."""

    def _claim(self, name: str, count: int) -> None:
        if name in ("moves", "states"):
            raise ModelError(f"the name {name!r} is kept for a space's plans: choose another")
        super()._claim(name, count)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise ModelError(
            "a state space asks only for a cheapest plan, so it takes no objective, preference or "
            "search of its own: give its moves a cost="
        )

    minimize = maximize = prefer = search = _refuse


def states_of(space: StateSpace, *conditions: Expr) -> Model:
    """An ordinary model, whose solutions are the states in which these conditions hold."""
    model = Model()
    vars(model).update({x: y for x, y in vars(space.copy()).items() if x in vars(model)})
    model._drop_objectives()
    model.add(conditions)  # type: ignore[arg-type]
    return model


def require_no_moves(model: object, what: str) -> Model:
    """The model, for a verb or an option that has no meaning for a state space."""
    if isinstance(model, StateSpace):
        is_an_option = what.startswith("--") or what.endswith("=")
        advice = "leave it out" if is_an_option else f"it has plans, so ask for {_VERBS}"
        raise ModelError(f"{what} does not apply to a state space: {advice}")
    return require_model(model)


def refuse_for_spaces(model: object, **options: object) -> None:
    """The same for several options, each of which is None or False unless it was given."""
    for name, value in options.items():
        if value is not None and value is not False:
            require_no_moves(model, name if name.startswith("--") else f"{name}=")


def _cost(given: Whole) -> int:
    if isinstance(given, Expr):
        raise ModelError("a cost is a fixed number: declare a move for each cost, with a when=")
    if (cost := whole(given, "its cost")) < 1:
        raise ModelError(f"its cost is {spelt(cost)}: give a whole number, 1 or more")
    return cost
