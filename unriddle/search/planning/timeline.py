"""A state space unrolled in time: an ordinary model, with a copy of the variables for each step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ...constraints.selection import element
from ...constraints.tables import OneOf
from ...core.arithmetic import Sum
from ...core.conditions import And, Or
from ...core.domain import Domain
from ...core.expressions import Expr, Variable
from ...core.model import Model
from ...core.spaces import StateSpace
from ...core.types import Conditions
from ...core.walks import substitute
from ...solvers.protocol import Incumbent, Job, Values
from ...solvers.transitions import is_a_clash, transition_of


class Timeline:
    """The solutions of `model` are the sequences of just `horizon` moves, from any state.

    A step has no move that stands for none, since a short plan would then have many spellings.
    """

    def __init__(self, space: StateSpace) -> None:
        self.space, self.model = space, Model()
        self.transitions = [transition_of(move.updates) for move in space.moves]
        self.states: list[list[Variable]] = []
        self.choices: list[Variable] = []
        self.model.search(self._add_state(), choose="split")  # A domain may be vast.

    @property
    def horizon(self) -> int:
        return len(self.choices)

    @property
    def cost(self) -> Expr:
        costs = [move.cost for move in self.space.moves]
        return Sum([element(costs, choice) for choice in self.choices], [1] * self.horizon)

    def at(self, time: int, terms: Sequence[Expr]) -> list[Expr]:
        """What these terms of the space are, after so many moves."""
        pairs = zip(self.space.variables, self.states[time], strict=True)
        return substitute(terms, {id(variable): copy for variable, copy in pairs})

    def require(self, time: int, *conditions: Expr) -> None:
        self.model.add(cast(Conditions, self.at(time, conditions)))

    def ending(self, condition: Expr) -> Model:
        """The sequences after which this holds."""
        return self.model.restricted(*self.at(-1, [condition]))

    def clashes(self) -> dict[int, Expr]:
        """For each move that may give a variable two values, the condition on which it does."""
        pairs = enumerate(zip(self.space.moves, self.transitions, strict=True))
        return {index: is_a_clash(move.when, x) for index, (move, x) in pairs if x.clashes}

    def extend(self) -> None:
        """Add a step. The space must have a move."""
        choice = self.model.int_var(f"move {self.horizon + 1}", 0, len(self.transitions) - 1)
        self.choices.append(choice)
        self.model.search([choice])  # The start and the moves fix all the rest.
        before, after = self.states[-1], self._add_state()
        changers: list[list[int]] = [[] for _ in before]
        for index, (move, transition) in enumerate(
            zip(self.space.moves, self.transitions, strict=True)
        ):
            guard = And([move.when, *transition.conditions])
            allowed, *values = self.at(-2, [guard, *transition.values.values()])
            effects = [after[at] == x for at, x in zip(transition.values, values, strict=True)]
            is_another = choice != index
            self.model.add(Or([is_another, each]) for each in [allowed, *effects])
            for at in transition.values:
                changers[at].append(index)
        for old, new, moves in zip(before, after, changers, strict=True):
            self.model.add(
                Or([OneOf(choice, Domain.of(moves)), old == new]) if moves else old == new
            )

    def forbid_undoing(self) -> None:
        """The last step must not lead back, since a cheapest plan passes no state twice."""
        for earlier in self.states[-3:-1]:
            self.model.add(Or(x != y for x, y in zip(earlier, self.states[-1], strict=True)))

    def state(self, time: int, values: Values) -> tuple[int, ...]:
        return tuple(values[variable.index] for variable in self.states[time])

    def plan(self, values: Values) -> Values:
        """From a solution of the model as it stands, or as it stood at an earlier horizon."""
        made = [choice.index for choice in self.choices if choice.index < len(values)]
        return (*self.state(0, values), *(values[index] for index in made))

    def _add_state(self) -> list[Variable]:
        model, time = self.model, len(self.states)
        names = (f"{each.name} #{each.index} at {time}" for each in self.space.variables)
        self.states.append([
            model.bool_var(name) if each.boolean else model.int_var(name, values=each.domain)
            for name, each in zip(names, self.space.variables, strict=True)
        ])  # fmt: skip
        self.require(time, *self.space.conditions)
        return self.states[-1]


def about(job: Job, model: Model) -> Job:
    """A job for one of these models. What a back end reports of it is not true of the space."""
    return replace(job, model=model, incumbent=Incumbent(), listener=None, wanted=None, hint={})
