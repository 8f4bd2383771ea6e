"""A model: variables, constraints on them, and perhaps an objective."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .admission import admit
from .arrays import flattened, leaves_of
from .declarations import Declarations
from .enumerations import EnumTerm
from .errors import ModelError, suggestion
from .expressions import Expr, Term, Variable, as_condition, as_term
from .garbage import collector_paused
from .origin import Origin
from .snapshots import CallsLater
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


class Model(Declarations):
    """A puzzle, stated as unknown integers and the conditions on them.

    >>> from unriddle import solve
    >>> model = Model()
    >>> x, y = model.int_var("x", 0, 9), model.int_var("y", 0, 9)
    >>> model.add(x + y == 7, x * y == 12, x < y)
    >>> solve(model).solution
    Solution({'x': 3, 'y': 4})
    """

    def __init__(self) -> None:
        super().__init__()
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
        terms = leaves_of(variables, "search")
        terms = [term if isinstance(term, EnumTerm) else as_term(term) for term in terms]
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

    def add_at(self, condition: Expr, file: str, line: int) -> None:
        """Require a condition that was read from this line of a file."""
        self._add_rules([Rule(as_condition(condition, "add"), None, file, line)])

    def _add_rules(self, rules: list[Rule]) -> None:
        self._admit([rule.condition for rule in rules])
        self.rules += rules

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
