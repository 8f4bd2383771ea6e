"""A model: variables, constraints on them, and perhaps an objective."""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from .admission import admit, check_owned
from .arrays import Array, as_terms, flattened
from .dictionaries import Dictionary
from .domain import BOOLEAN, Domain
from .errors import ModelError, NoSuchName, suggestion
from .expressions import BoolVariable, Constant, Expr, Term, Variable, as_condition, as_term
from .garbage import collector_paused
from .iterables import items_of
from .limits import MAX_TERMS, check_size
from .numbers import whole
from .origin import Origin
from .snapshots import CallsLater
from .structure import Structure
from .walks import postorder

SELECTIONS = (
    "input_order",
    "first_fail",
    "anti_first_fail",
    "smallest",
    "largest",
    "max_regret",
    "dom_w_deg",
)
CHOICES = ("min", "max", "median", "split", "reverse_split", "random")

_CONSTRAINTS = "unriddle.constraints."


class Rule(NamedTuple):
    """A condition that must hold, with its label and the line that added it."""

    condition: Expr
    label: str | None
    file: str
    line: int

    def __str__(self) -> str:
        return self.label or f"{self.file}:{self.line}"


class Phase(NamedTuple):
    """A stage of a search that the model asks for."""

    variables: list[Variable]
    select: str
    choose: str


class AssumedBounds(NamedTuple):
    """A reader has bounded variables that the file left unbounded, so a search may miss solutions.

    `relaxation(worst, listing)` is about solutions whose objective is no worse than `worst`. It
    gives None if those all lie within the bounds; or else a model that is satisfiable if any exist.
    """

    doubt: str
    relaxation: Callable[[int | None, bool], Model | None]


class Model:
    """A puzzle, stated as unknown integers and the conditions on them.

    >>> from unriddle import solve
    >>> model = Model()
    >>> x, y = model.int_var("x", 0, 9), model.int_var("y", 0, 9)
    >>> model.add(x + y == 7, x * y == 12, x < y)
    >>> solve(model).solution
    Solution({'x': 3, 'y': 4})
    """

    def __init__(self) -> None:
        self.variables: list[Variable] = []
        self.named: dict[str, Expr | Array | Structure] = {}
        self.shown: list[Expr] | None = None  # What `over=` is by default; None for everything.
        self.rules: list[Rule] = []
        self.objective: Expr | None = None
        self.maximising = False
        self.phases: list[Phase] = []
        self.origin: Origin | None = None
        self.assumed: AssumedBounds | None = None
        self.notes: dict[str, Any] = {}
        self._admitted: set[int] = set()
        self._terms = 0
        self._callers: list[CallsLater] = []

    def int_var(
        self,
        name: str,
        lo: int | None = None,
        hi: int | None = None,
        *,
        values: Iterable[int] | None = None,
    ) -> Variable:
        """Declare an integer variable.

        Args:
            name: Its name in solutions.
            lo, hi: Its least and greatest values, both included.
            values: In place of those, a collection of the values that it may take.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> die, coin = model.int_var("die", 1, 6), model.int_var("coin", values=[5, 10])
        >>> count(model)
        12
        """
        return self._single(name, _domain(name, lo, hi, values), Variable)

    def bool_var(self, name: str) -> Variable:
        """Declare a condition that is free to be true or false. In arithmetic it is 1 or 0.

        Args:
            name: Its name in solutions.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(model.bool_var("tea") | model.bool_var("cake"))
        >>> count(model)
        3
        """
        return self._single(name, BOOLEAN, BoolVariable)

    def int_array(
        self,
        name: str,
        shape: int | Sequence[int],
        lo: int | None = None,
        hi: int | None = None,
        *,
        values: Iterable[int] | None = None,
    ) -> Array:
        """Declare an array of integer variables, which is indexed and combined as NumPy's are.

        Args:
            name: Its name in solutions.
            shape: Its length, or a tuple with its length along each axis.
            lo, hi: The least and greatest values of each variable, both included.
            values: In place of those, a collection of the values that each may take.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> grid = model.int_array("grid", (2, 2), 1, 2)
        >>> model.add(grid[0] < grid[1])
        >>> solve(model).solution["grid"]
        [[1, 1], [2, 2]]
        """
        sizes = _shape(name, shape)
        domain = _domain(name, lo, hi, values) if all(sizes) else BOOLEAN
        return self._array(name, sizes, domain, Variable)

    def bool_array(self, name: str, shape: int | Sequence[int]) -> Array:
        """Declare an array of conditions, each free to be true or false.

        Args:
            name: Its name in solutions.
            shape: Its length, or a tuple with its length along each axis.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(sum(model.bool_array("chosen", 5)) == 2)
        >>> count(model)
        10
        """
        return self._array(name, _shape(name, shape), BOOLEAN, BoolVariable)

    def int_dict(
        self,
        name: str,
        keys: Iterable[Hashable],
        lo: int | None = None,
        hi: int | None = None,
        *,
        values: Iterable[int] | None = None,
    ) -> Dictionary:
        """Declare an integer variable for each key. A solution holds them as a dict.

        Args:
            name: Its name in solutions.
            keys: Anything that a dict's keys may be, such as a graph's nodes or edges.
            lo, hi: The least and greatest values of each variable, both included.
            values: In place of those, a collection of the values that each may take.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> age = model.int_dict("age", ["Ann", "Bo"], 7, 8)
        >>> model.add(age["Ann"] > age["Bo"])
        >>> solve(model).solution[age]
        {'Ann': 8, 'Bo': 7}
        """
        return self._dictionary(name, keys, _domain(name, lo, hi, values), Variable)

    def bool_dict(self, name: str, keys: Iterable[Hashable]) -> Dictionary:
        """Declare a condition for each key, free to be true or false. A solution holds a dict.

        Args:
            name: Its name in solutions.
            keys: Anything that a dict's keys may be, such as a graph's nodes or edges.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(sum(model.bool_dict("topping", ["ham", "egg", "olive"]).values()) == 2)
        >>> count(model)
        3
        """
        return self._dictionary(name, keys, BOOLEAN, BoolVariable)

    def add(self, *constraints: Any, label: str | None = None) -> None:
        """Require conditions to hold.

        Args:
            constraints: Conditions, or lists, arrays and generators of them.
            label: A name that makes them a clue, which `explain` may suggest dropping.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> x = model.int_var("x", 0, 20)
        >>> model.add(x > 0, (x % divisor == 0 for divisor in (3, 5)))
        >>> solve(model).solution[x]
        15
        """
        if label is not None and not isinstance(label, str):
            raise ModelError(f"a label is text: write label={str(label)!r}")
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals.get("__name__", "").startswith(_CONSTRAINTS):
            caller = caller.f_back
        place = caller.f_code.co_filename, caller.f_lineno
        with collector_paused():
            conditions = [as_condition(item, "add") for item in flattened(constraints)]
            self._admit(conditions)
            self.rules += [Rule(condition, label, *place) for condition in conditions]

    def minimize(self, objective: Term) -> None:
        """Ask for the solutions that make a term as small as it can be.

        Args:
            objective: The term. A model can have only one.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> x = model.int_var("x", 0, 9)
        >>> model.minimize(abs(x * x - 50))
        >>> solve(model).solution[x]
        7
        """
        self._aim(objective, maximising=False)

    def maximize(self, objective: Term) -> None:
        """Ask for the solutions that make a term as large as it can be.

        Args:
            objective: The term. A model can have only one.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> x = model.int_var("x", 0, 10)
        >>> model.maximize(x * (10 - x))
        >>> solve(model).objective
        25
        """
        self._aim(objective, maximising=True)

    def search(self, variables: Any, select: str = "input_order", choose: str = "min") -> None:
        """Advise `backtrack` and `gecode` to decide these variables first. Calls add up, in order.

        Args:
            variables: A list or an array of variables.
            select: Which to decide next: "input_order", "first_fail", "anti_first_fail",
                "smallest", "largest", "max_regret" or "dom_w_deg".
            choose: Which values to try first: "min", "max", "median", "split", "reverse_split"
                or "random".

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> model.search(model.int_array("x", 2, 1, 5), choose="max")
        >>> solve(model, solver="backtrack").solution["x"]
        [5, 5]
        """
        for word, known in (select, SELECTIONS), (choose, CHOICES):
            if word not in known:
                raise ModelError(f"search does not know {word!r}. {suggestion(word, known)}")
        terms = as_terms(variables, "search")
        self.phases.append(Phase(self.variables_of(terms, "search"), select, choose))

    def copy(self) -> Model:
        """A model with the same variables, to which more can be added without changing this one.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> x = model.int_var("x", 1, 6)
        >>> other = model.copy()
        >>> other.add(x > 4)
        >>> count(model), count(other)
        (6, 2)
        """
        clone = Model()
        for attribute, value in vars(self).items():
            setattr(clone, attribute, value.copy() if hasattr(value, "copy") else value)
        return clone

    def __copy__(self) -> Model:
        clone = object.__new__(type(self))
        vars(clone).update(vars(self.copy()))
        return clone

    def __getitem__(self, name: str) -> Any:
        """The variable, array, dictionary or route of this name."""
        if name not in self.named:
            raise NoSuchName(f"nothing is named {name!r}. {suggestion(str(name), self.named)}")
        return self.named[name]

    def __iadd__(self, constraint: object) -> Model:
        raise ModelError("constraints are not added with +=: write model.add(constraint)")

    def __repr__(self) -> str:
        return f"<Model: {len(self.variables)} variables, {len(self.rules)} constraints>"

    def __getstate__(self) -> tuple[list[Expr], dict[str, Any]]:
        # Pickle recurses, unless it has met each node's operands before it meets the node.
        roots = self.conditions + ([] if self.objective is None else [self.objective])
        return postorder(roots), {**vars(self), "_admitted": set()}

    def __setstate__(self, state: tuple[list[Expr], dict[str, Any]]) -> None:
        vars(self).update(vars(Model()) | state[1])

    @property
    def conditions(self) -> list[Expr]:
        return [rule.condition for rule in self.rules]

    @property
    def structures(self) -> list[Structure]:
        return [thing for thing in self.named.values() if isinstance(thing, Structure)]

    @property
    def routes(self) -> list[Structure]:
        return [structure for structure in self.structures if structure.kind == "route"]

    @property
    def cost(self) -> Expr | None:
        """The objective, as something to minimise."""
        return -self.objective if self.objective is not None and self.maximising else self.objective

    def with_rules(self, rules: Iterable[Rule]) -> Model:
        """A copy that has other constraints in place of its own, and no objective.

        Args:
            rules: Some of `model.rules`, each of which is a condition with its label and line.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(model.int_var("x", 1, 6) > 4, label="high")
        >>> count(model.with_rules(rule for rule in model.rules if rule.label != "high"))
        6
        """
        clone = self.copy()
        clone.rules, clone.objective, clone.origin = list(rules), None, None
        clone._admitted = set()  # A dropped node's id may be given to a new one.
        return clone

    def restricted(self, *conditions: Expr) -> Model:
        """A copy with more constraints, and no objective.

        Args:
            conditions: Those to add.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> x = model.int_var("x", 1, 6)
        >>> count(model.restricted(x > 4))
        2
        """
        clone = self.with_rules(self.rules)
        clone.add(conditions)
        return clone

    def variables_of(self, things: Any, place: str) -> list[Variable]:
        """The variables in something, each once.

        Args:
            things: Any mixture of variables, arrays, routes and their names.
            place: What wanted them, for the message if one is something else.

        >>> from unriddle import Model
        >>> model = Model()
        >>> x = model.int_array("x", 2, 1, 6)
        >>> model.variables_of([x[1], "x"], "my function")
        [x[1], x[0]]
        """
        found: dict[int, Variable] = {}
        named = [self[thing] if isinstance(thing, str) else thing for thing in flattened([things])]
        projected = (t.projection(named) if isinstance(t, Structure) else t for t in named)
        for thing in flattened(projected):
            if isinstance(thing, Constant):
                continue
            if not isinstance(thing, Variable):
                raise ModelError(
                    f"{place} takes variables, arrays and routes, not {thing!r}: "
                    "declare a variable and make it equal to that"
                )
            self.check_owns(thing)
            found[thing.index] = thing
        return list(found.values())

    def check_owns(self, variable: Variable) -> None:
        check_owned(variable, self.variables)

    def _declare(self, structure: Structure, domains: Sequence[Domain]) -> None:
        """Name a structure, and give it a hidden variable for each domain."""
        self._claim(structure.name, len(domains))
        structure.variables = [
            structure.new_variable(place, len(self.variables) + place, domain)
            for place, domain in enumerate(domains)
        ]
        self.variables += structure.variables
        self.named[structure.name] = structure

    def declare_route(self, route: Structure, domains: Sequence[Domain]) -> None:
        self._declare(route, domains)

    def hidden_var(self, name: str, domain: Domain, *, boolean: bool = False) -> Variable:
        """A variable that solutions do not list. For readers of other tools' models."""
        check_size(variables=len(self.variables) + 1)
        self.variables.append(
            (BoolVariable if boolean else Variable)(len(self.variables), name, domain)
        )
        return self.variables[-1]

    def add_at(self, condition: Expr, file: str, line: int) -> None:
        """Require a condition that was read from this line of a file."""
        self._add_rules([Rule(as_condition(condition, "add"), None, file, line)])

    def _add_rules(self, rules: list[Rule]) -> None:
        self._admit([rule.condition for rule in rules])
        self.rules += rules

    def _single(self, name: str, domain: Domain, kind: type[Variable]) -> Variable:
        self._claim(name, 1)
        self.named[name] = variable = kind(len(self.variables), name, domain)
        self.variables.append(variable)
        return variable

    def _array(
        self, name: str, shape: tuple[int, ...], domain: Domain, kind: type[Variable]
    ) -> Array:
        self._claim(name, math.prod(size or 1 for size in shape))
        places = itertools.product(*([str(i) for i in range(size)] for size in shape))
        variables = [
            kind(index, f"{name}[{', '.join(place)}]", domain)
            for index, place in enumerate(places, len(self.variables))
        ]
        self.variables += variables
        self.named[name] = array = Array(variables, shape)
        return array

    def _dictionary(
        self, name: str, keys: Iterable[Hashable], domain: Domain, kind: type[Variable]
    ) -> Dictionary:
        dictionary = Dictionary(name, keys, kind)
        self._declare(dictionary, [domain] * len(dictionary))
        return dictionary

    def _claim(self, name: str, count: int) -> None:
        if not isinstance(name, str) or not name:
            raise ModelError(f'a name comes first, as in int_var("x", 0, 9), and not {name!r}')
        if name in self.named:
            raise ModelError(
                f"the name {name!r} is taken: choose another name=, or declare an array"
            )
        check_size(variables=len(self.variables) + count)

    def _aim(self, objective: Term, *, maximising: bool) -> None:
        if self.objective is not None:
            raise ModelError("this model has an objective already: combine the two in one sum")
        term = as_term(objective)
        self._admit([term])
        self.objective, self.maximising = term, maximising

    def _admit(self, roots: list[Expr]) -> None:
        self._terms = admit(roots, self.variables, self._admitted, self._terms, self._callers)


def require_model(model: object) -> Model:
    """The model that a task was given, with a warning if it may no longer say what it did."""
    if not isinstance(model, Model):
        advice = (
            "call the puzzle first, as in solve(queens(8))" if callable(model) else "pass a Model"
        )
        raise ModelError(f"{model!r} is not a model: {advice}")
    for node in model._callers:
        node.warn_of_changes()
    return model


def as_domain(values: Any, role: str) -> Domain:
    if isinstance(values, Domain):
        return values
    if isinstance(values, range) and values.step == 1:
        return Domain.between(values.start, values.stop - 1)
    if isinstance(values, Expr) or not isinstance(values, Iterable):
        raise ModelError(f"{role} is a collection of integers, such as [1, 3, 5]")
    if isinstance(values, range):
        check_size(terms=abs(values.stop - values.start) // abs(values.step))
    listed = list(itertools.islice(items_of(values), MAX_TERMS + 1))
    check_size(terms=len(listed))
    return Domain.of(whole(value, role) for value in flattened(listed))


def _domain(name: str, lo: int | None, hi: int | None, values: Iterable[int] | None) -> Domain:
    if values is not None and lo is None and hi is None:
        domain = as_domain(values, f"values= of {name}")
    elif values is None and lo is not None and hi is not None:
        domain = Domain.between(whole(lo, f"lo of {name}"), whole(hi, f"hi of {name}"))
    else:
        raise ModelError(
            f'give {name!r} both bounds, as in int_var("x", 0, 9), or else values=[1, 3, 5]'
        )
    if not domain.size:
        raise ModelError(f"{name} has no possible value: give it lo <= hi, or some values")
    return domain


def _shape(name: str, shape: int | Sequence[int]) -> tuple[int, ...]:
    sizes = tuple(whole(size, f"the shape of {name}") for size in flattened([shape]))
    if not sizes or min(sizes) < 0:
        raise ModelError(f"the shape of {name} is {shape}: give sizes of 0 or more")
    return sizes
