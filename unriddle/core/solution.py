"""A solution: a value for each of a model's variables; or for a state space, a plan."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol, TypeVar, overload

from ..runtime.errors import ModelError
from .arrays import Array, Matrix, Vector
from .bindings import CallsLater
from .declarations import Over
from .dictionaries import Dictionary
from .enumerations import Comparables, EnumArray, EnumTerm
from .errors import NoSuchName
from .evaluator import Program, SolutionChecker
from .expressions import Expr, Term, Variable
from .model import Model
from .moves import Move
from .numbers import spelt, whole
from .protocols import Gives, Whole
from .rationals import Rational, as_number, terms_of
from .replay import Replay, moves_in
from .spaces import StateSpace, require_no_moves
from .structure import Structure
from .walks import postorder

K = TypeVar("K")
V = TypeVar("V")


class _Valued(Protocol[Gives]):
    """A route, or a term with named values."""

    def value(self, assignment: Sequence[int]) -> Gives: ...


class Solution(Mapping[str, Any]):
    """A value for each of a model's variables, as an immutable mapping from names to values.

    A key may also be a variable, an array, a route, an expression or a list of those. A `fraction`
    gives a `Fraction`.

    Args:
        model: The model that it solves.
        values: One for each of `model.variables`. If they are no solution, this raises ModelError.

    >>> from unriddle import Model, Solution
    >>> model = Model()
    >>> x, y = model.int_var("x", 0, 9), model.int_var("y", 0, 9)
    >>> solution = Solution(model, [3, 4])
    >>> solution["x"], solution[x * y], dict(solution)
    (3, 12, {'x': 3, 'y': 4})
    """

    __slots__ = ("_model", "_values")

    def __init__(self, model: Model, values: Iterable[Whole]) -> None:
        if isinstance(values, Mapping | str) or not isinstance(values, Iterable):
            raise ModelError("a Solution takes a list, with a value for each of model.variables")
        self._model, self._values = model, tuple(whole(each, "a solution") for each in values)
        if fault := SolutionChecker(require_no_moves(model, "Solution")).fault(self._values):
            raise ModelError(
                f"these values are no solution of the model: {fault}. "
                "To list all that they break, call violations(model, values_by_name)"
            )

    @property
    def model(self) -> Model:
        return self._model

    @property
    def assignment(self) -> tuple[int, ...]:
        """A value for each of `model.variables`, those hidden in routes included."""
        return self._values

    @overload
    def __getitem__(self, key: Term) -> int: ...
    @overload
    def __getitem__(self, key: Rational) -> Fraction: ...
    @overload
    def __getitem__(self, key: Vector) -> list[int]: ...
    @overload
    def __getitem__(self, key: Matrix) -> list[list[int]]: ...
    @overload
    def __getitem__(self, key: EnumArray[EnumTerm[V]]) -> list[V]: ...
    @overload
    def __getitem__(self, key: EnumArray[EnumArray[EnumTerm[V]]]) -> list[list[V]]: ...
    @overload
    def __getitem__(self, key: Dictionary[K, EnumTerm[V]]) -> dict[K, V]: ...
    @overload
    def __getitem__(self, key: Dictionary[K, Expr]) -> dict[K, int]: ...
    @overload
    def __getitem__(self, key: _Valued[V]) -> V: ...
    @overload
    def __getitem__(self, key: Sequence[_Valued[V]]) -> list[V]: ...
    @overload
    def __getitem__(self, key: Over | Comparables) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            key = self._model[key]
        if isinstance(key, Array):
            return key.nested([self._value(item) for item in key.items])
        if isinstance(key, EnumTerm | EnumArray):
            return key.decoded(self[key.codes])  # type: ignore[arg-type]
        if isinstance(key, Structure):
            for variable in key.variables[:1]:
                self._value(variable)  # Refuses another model's.
            return key.value(self._values)
        if isinstance(key, list | tuple):
            return [self[item] for item in key]
        return self._value(as_number(key))

    def __iter__(self) -> Iterator[str]:
        # The model may have gained variables since it was solved.
        return (name for name, thing in self._model.named.items() if self._covers(thing))

    def __bool__(self) -> bool:
        """True even for a model with no names, so that it is never taken for None."""
        return True

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return hash(frozenset((name, spelt(value)) for name, value in self.items()))

    def __repr__(self) -> str:
        return f"Solution({spelt(dict(self))})"

    def _covers(self, thing: Expr | Array | Structure) -> bool:
        parts = thing.variables if isinstance(thing, Structure) else Array.of(thing).items
        return not parts or getattr(parts[0], "index", -1) < len(self._values)

    def _value(self, term: Expr | Rational) -> Any:
        if isinstance(term, Variable):
            self._model.check_owns(term)
            if term.index >= len(self._values):
                raise ModelError(f"{term.name} was declared after this was found: solve again")
            return self._values[term.index]
        variables, roots = [], terms_of(term)
        for node in postorder(roots):
            if isinstance(node, Variable):
                variables.append(node)
            elif isinstance(node, CallsLater):
                node._bindings.refuse_changes()
        values: list[Any] = Program(roots, variables).evaluate([*map(self._value, variables)])
        if None in values:
            raise ModelError(
                f"{term!r} is undefined in this solution: it has a zero divisor, "
                "a negative exponent or an index out of range"
            )
        return values[0] if isinstance(term, Expr) else Fraction(*values)


class Plan(Solution):
    """A solution of a state space, which has been replayed from its start to a goal.

    `plan["moves"]` lists the names of its moves. `plan["states"]` lists the states from the start,
    and so has one more. Each state is a `Solution`. Two plans differ if they take different moves,
    even if those have one name and lead to one state.

    Args:
        model, values: Only a search makes these.

    >>> from unriddle import solve
    >>> from unriddle.models.hanoi import hanoi
    >>> plan = solve(hanoi(2)).solution
    >>> len(plan["moves"]), len(plan["states"])
    (3, 4)
    """

    __slots__ = ("_states",)
    _model: StateSpace
    _states: list[Solution]

    @property
    def declared_moves(self) -> list[Move]:
        """The space's own, with their costs and places."""
        return moves_in(self._model, self._values)

    def described(self) -> str:
        """Its length; and its cost, if that is another number."""
        costs = [move.cost for move in self.declared_moves]
        length = f"{len(costs)} move{'s' * (len(costs) != 1)}"
        return length if sum(costs) == len(costs) else f"{length} at a cost of {spelt(sum(costs))}"

    def __getitem__(self, key: object) -> Any:
        if not isinstance(key, str) or key not in ("moves", "states"):
            raise NoSuchName(
                f'a plan has only "moves" and "states": write solution["states"][-1][{key!r}]'
            )
        if key == "moves":
            return [move.name for move in self.declared_moves]
        if not hasattr(self, "_states"):
            replay = Replay(self._model)
            states = replay.states(self._values)
            self._states = [checked_already(replay.rules.model, state) for state in states]
        return self._states.copy()

    def __iter__(self) -> Iterator[str]:
        return iter(["moves", "states"])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Plan) and self._values != other._values:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return f"Plan({spelt(dict(self))})"


def checked_already(model: Model, assignment: tuple[int, ...]) -> Solution:
    """A Solution of values that the evaluator has seen, which spares checking them twice."""
    solution = object.__new__(Plan if isinstance(model, StateSpace) else Solution)
    solution._model, solution._values = model, assignment
    return solution
