"""Who knows what: public statements that narrow a model's solutions in turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from ..constraints.tables import table
from ..core.arrays import Array
from ..core.evaluator import Program
from ..core.expressions import Expr, Term, as_term
from ..core.model import Model
from ..core.rankings import keys_of
from ..core.solution import Solution
from ..core.spaces import require_no_moves
from ..core.types import Condition, Terms
from ..core.walks import scope
from ..runtime.errors import ModelError
from ..tasks.solutions import solutions

MAX_WORLDS = 1_000_000
_MOST_CANDIDATES_SHOWN = 12

World = tuple[int, ...]


@dataclass(frozen=True)
class Statement:
    """True in some of the worlds that were possible when it was formed. Combine with & | ~."""

    true_in: frozenset[World]
    possible: frozenset[World]

    def __invert__(self) -> Statement:
        return Statement(self.possible - self.true_in, self.possible)

    def __and__(self, other: Statement) -> Statement:
        return Statement(self.true_in & _statement(other).true_in, self.possible & other.possible)

    def __or__(self, other: Statement) -> Statement:
        return ~(~self & ~_statement(other))

    def __bool__(self) -> NoReturn:
        raise ModelError("a statement has no truth value: write & | ~ for and, or, not")


class Dialogue:
    """Statements about who knows what, which everyone hears and which narrow a model in turn.

    Args:
        model: It already has all that everybody knows. Each line that is said is added to it.

    An agent makes these statements:

    - `knows(*expressions)`: it can work out these values; or, given none, the whole solution.
    - `knows_that(fact)`: it is sure of a condition, or of another statement.
    - `knew_that(statement)`: it was already sure of that when it was created, before anyone said
      it.

    Combine statements with `&`, `|` and `~`. A statement is evaluated when you create it, against
    the candidates left at that moment. So for "I did not know, but now I do", create the first half
    before the `say` that changed things, and keep it in a variable.

    >>> from unriddle import Dialogue, Model, solutions
    >>> model = Model()
    >>> x, y = model.int_var("x", 1, 3), model.int_var("y", 1, 3)
    >>> model.add(x <= y)
    >>> dialogue = Dialogue(model)
    >>> dialogue.say("Sam cannot tell the pair", ~dialogue.agent(x + y).knows())
    >>> sorted((s["x"], s["y"]) for s in solutions(model))
    [(1, 3), (2, 2)]
    """

    def __init__(self, model: Model) -> None:
        self.model, self.variables = require_no_moves(model, "Dialogue"), list(model.variables)
        worlds = solutions(model.with_rules(model.rules), limit=MAX_WORLDS + 1)
        self.possible = frozenset(solution.assignment for solution in worlds)
        if len(self.possible) > MAX_WORLDS:
            raise ModelError(
                f"a dialogue takes at most {MAX_WORLDS:,} candidates: narrow the model"
            )
        self.lines = [("at the start", self.possible)]
        model.notes["dialogue"] = self

    def agent(self, *sees: Term | Terms) -> Agent:
        """Someone who hears every line. Its `knows`, `knows_that` and `knew_that` are statements.

        Args:
            sees: The expressions whose values this person is told.

        >>> from unriddle import Dialogue, Model, solve
        >>> model = Model()
        >>> x, dialogue = model.int_var("x", 1, 3), Dialogue(model)
        >>> dialogue.say("Told its parity, I know it", dialogue.agent(x % 2).knows(x))
        >>> solve(model).solution[x]
        2
        """
        return Agent(self, self._viewer(sees))

    def that(self, condition: Condition) -> Statement:
        """A plain fact as a statement, to be combined with others by & | ~.

        Args:
            condition: A condition on the model's variables.

        >>> from unriddle import Dialogue, Model, count
        >>> model = Model()
        >>> x, dialogue = model.int_var("x", 1, 3), Dialogue(model)
        >>> i_know = dialogue.agent(x % 2).knows()
        >>> dialogue.say("It is 3, or I know it", dialogue.that(x == 3) | i_know)
        >>> count(model)
        2
        """
        view = self._viewer([condition])
        return Statement(frozenset(w for w in self.possible if view(w)[0]), self.possible)

    def say(self, line: str, statement: Statement | Condition) -> None:
        """Announce something true, which adds a constraint to the model.

        Args:
            line: The words spoken, which label that constraint.
            statement: A statement, or a plain condition.

        >>> from unriddle import Dialogue, Model, count
        >>> model = Model()
        >>> x, dialogue = model.int_var("x", 1, 3), Dialogue(model)
        >>> dialogue.say("It is odd", x % 2 == 1)
        >>> count(model)
        2
        """
        told = self.that(statement) if isinstance(statement, Expr) else _statement(statement)
        self.possible &= told.true_in
        self.lines.append((line, self.possible))
        self.model.add(table(self.variables, self.possible), label=line)

    @staticmethod
    def report(solutions: Iterable[Solution], model: Model) -> dict[str, Any]:
        """The candidates left after each line. Use it as `@puzzle(summarise=Dialogue.report)`.

        Args:
            solutions: It is not used.
            model: One that has a dialogue.

        >>> from unriddle import Dialogue
        >>> from unriddle.models.cheryls_birthday import cheryls_birthday
        >>> [stage["candidates"] for stage in Dialogue.report([], cheryls_birthday())["stages"]]
        [10, 5, 3, 1]
        """
        dialogue = model.notes["dialogue"]
        stages = [
            {"line": line, "candidates": len(left)}
            | ({"left": sorted(map(list, left))} if len(left) <= _MOST_CANDIDATES_SHOWN else {})
            for line, left in dialogue.lines
        ]
        return {"variables": [variable.name for variable in dialogue.variables], "stages": stages}

    def _viewer(self, things: Iterable[Term | Terms]) -> Callable[[World], tuple[int | None, ...]]:
        items = [item for thing in things for item in Array.of(thing).items]
        terms = [*map(as_term, keys_of(items))]
        self.model.variables_of(scope(*terms), "a dialogue")  # Refuses another model's.
        program = Program(terms, self.variables)
        return lambda world: tuple(program.evaluate(world))


@dataclass(frozen=True)
class Agent:
    dialogue: Dialogue
    view: Callable[[World], object]

    def knows(self, *what: Term | Terms) -> Statement:
        """The agent can tell the value of each of these; given none, the whole solution."""
        if any(isinstance(thing, Statement) for thing in what):
            raise ModelError("knows takes expressions: write knows_that(statement)")
        answer = self.dialogue._viewer(what or self.dialogue.variables)
        return self._sure(self.dialogue.possible, lambda worlds: len(set(map(answer, worlds))) == 1)

    def knows_that(self, fact: Statement | Condition) -> Statement:
        """The fact is true in every world that the agent now thinks possible."""
        told = self.dialogue.that(fact) if isinstance(fact, Expr) else _statement(fact)
        return self._sure(self.dialogue.possible, told.true_in.issuperset)

    def knew_that(self, fact: Statement) -> Statement:
        """The agent knew it already when the statement was formed, before anyone said it."""
        return self._sure(_statement(fact).possible, fact.true_in.issuperset)

    def _sure(self, possible: frozenset[World], test: Callable[[list[World]], bool]) -> Statement:
        alike: dict[object, list[World]] = defaultdict(list)
        for world in possible:
            alike[self.view(world)].append(world)
        return Statement(
            frozenset(w for worlds in alike.values() if test(worlds) for w in worlds), possible
        )


def _statement(value: object) -> Statement:
    if not isinstance(value, Statement):
        raise ModelError(f"{value!r} is no statement: write agent.knows() or dialogue.that(x > 1)")
    return value
