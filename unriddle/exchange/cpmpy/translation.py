"""CPMpy's expressions as ours. The walk is iterative, and visits a shared node once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from cpmpy.expressions.core import BoolVal, Comparison, Expression, Operator
from cpmpy.expressions.globalconstraints import GlobalConstraint
from cpmpy.expressions.globalfunctions import GlobalFunction
from cpmpy.expressions.utils import flatlist
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl

from ...constraints.logic import all_of
from ...core.arithmetic import Sum
from ...core.conditions import And, Not
from ...core.domain import Domain
from ...core.expressions import Expr, as_condition, as_term
from ...core.model import Model, Rule
from ...runtime.errors import ModelError
from ...runtime.garbage import collector_paused
from .meanings import ARGUMENTS, GLOBALS, OPERATORS
from .names import name_variables


@collector_paused()
def translated(source: Any) -> Model:
    translation = Translation(model := Model())
    for number, constraint in enumerate(flatlist(source.constraints), 1):
        try:
            translation.require([constraint], "constraint", number)
        except ModelError as error:
            raise ModelError(f"constraint {number}: {error}") from None
    try:
        translation.aim(source)
    except ModelError as error:
        raise ModelError(f"the objective: {error}") from None
    own = [x for x in model.variables if x.index not in translation.auxiliary]
    name_variables(model, own)
    if translation.auxiliary:
        model.shown = [*own]
    return model


class Translation:
    """Adds to a model. A variable is matched by its name, as in CPMpy; a new one is hidden."""

    def __init__(self, model: Model) -> None:
        self.model = model
        #: The indices of the variables that decompositions have brought.
        self.auxiliary: set[int] = set()
        self._by_name = {variable.name: variable for variable in model.variables}
        self._negations: dict[int, Expr] = {}
        self._terms: dict[int, Expr] = {}
        self._seen: list[Any] = []  # While a node is here, no other can have its id.
        self._definitions: list[Expr] = []

    def require(self, constraints: Iterable[Any], file: str, line: int) -> None:
        """They may be CPMpy's or ours."""
        rules = []
        for each in constraints:
            label = getattr(getattr(each, "_description", None), "text", None)
            rules.append(Rule(as_condition(self.term(each), "a model"), label, file, line))
        rules += [Rule(each, None, file, line) for each in self._definitions]
        self._definitions.clear()
        self.model._add_rules(rules)

    def aim(self, source: Any) -> None:
        if source.objective_ is not None:
            objective = self.term(source.objective_)
            (self.model.minimize if source.objective_is_min else self.model.maximize)(objective)
            self.require([], "objective", 1)

    def term(self, root: Any) -> Expr:
        waiting: list[Any] = []
        self._operands([root], waiting)
        while waiting:
            node, depth = waiting[-1], len(waiting)
            if id(node) not in self._terms:
                operands = self._operands(node.args, waiting)
                if len(waiting) > depth:
                    waiting[depth:] = waiting[depth:][::-1]  # So variables come in reading order.
                    continue
                self._note(node, as_term(self._built(node, operands)))
            waiting.pop()
        return as_term(self._operands([root], waiting)[0])

    def _operands(self, items: Iterable[Any], waiting: list[Any]) -> list[Any]:
        """Ours, or plain Python's. Any that is still to be translated is put in `waiting`."""
        found: list[Any] = []
        for item in items:
            if (term := self._terms.get(id(item))) is not None:
                found.append(term)
            elif isinstance(item, _NumVarImpl):
                found.append(self._variable(item))
            elif isinstance(item, BoolVal):
                found.append(bool(item))
            elif isinstance(item, Expression):
                waiting.append(item)
            elif isinstance(item, np.ndarray) and item.dtype.kind in "biu":
                found.append(item.tolist())
            elif isinstance(item, list | tuple | range | np.ndarray):
                found.append(self._operands(item, waiting))
            else:
                found.append(_plain(item))
        return found

    def _note(self, node: Any, term: Expr) -> Expr:
        self._terms[id(node)] = term
        self._seen.append(node)
        return term

    def _variable(self, node: Any) -> Expr:
        if isinstance(node, NegBoolView):
            if (key := id(node._bv)) not in self._negations:
                self._negations[key] = Not((self._variable(node._bv),))
            return self._negations[key]
        name, boolean = str(node.name), node.is_bool()
        if (ours := self._by_name.get(name)) is None:
            domain = Domain.between(node.lb, node.ub)
            ours = self._by_name[name] = self.model.hidden_var(name, domain, boolean=boolean)
        elif (ours.lo, ours.hi, ours.boolean) != (node.lb, node.ub, boolean):
            raise ModelError(f"two different variables are both named {name}: rename one")
        return self._note(node, ours)

    def _built(self, node: Any, operands: list[Any]) -> Any:
        if type(node) in (Operator, Comparison):
            return OPERATORS[node.name](*operands)
        name = _defining_class(node)
        if name in GLOBALS:
            arguments = ARGUMENTS[name](node, *operands) if name in ARGUMENTS else operands
            term = as_term(GLOBALS[name](*arguments))
        else:
            term = self._decomposed(node, operands)
        partial = [] if name == "IfThenElseNum" else _partial(operands)
        if partial and node.is_bool():
            return And([term, *(each >= each.lo for each in partial)])
        return Sum([term, *partial], [1] + [0] * len(partial)) if partial else term

    def _decomposed(self, node: Any, operands: list[Any]) -> Expr:
        name, first = type(node).__name__, len(self.model.variables)
        if not isinstance(node, GlobalConstraint | GlobalFunction):
            raise ModelError(
                f"{name} {node.name!r} cannot be translated: state it with CPMpy's own constraints"
            )
        try:
            value, definitions = node.decompose()
        except NotImplementedError:
            raise ModelError(f"{name} cannot be translated: give it a decompose()") from None
        if definitions and _partial(operands):  # Where it is undefined, solutions would be lost.
            raise ModelError(f"an operand of {name} may be undefined: give it a variable instead")
        parts: list[Any] = [self.term(each) for each in flatlist([value])]
        self._definitions += [self.term(each) for each in flatlist(definitions)]
        self.auxiliary.update(range(first, len(self.model.variables)))
        return all_of(parts) if node.is_bool() else as_term(*parts)


def _defining_class(node: Any) -> str:
    """The name of the class that says what it means; or "", if that is not one of CPMpy's."""
    kind = next(each for each in type(node).__mro__ if {"value", "decompose"} & vars(each).keys())
    return kind.__name__ if kind.__module__.startswith("cpmpy.") else ""


def _plain(item: Any) -> Any:
    item = item.item() if isinstance(item, np.generic) else item
    if not isinstance(item, float):
        return item
    if not item.is_integer():
        raise ModelError(f"the float {item} cannot be translated: scale it to a whole number")
    return int(item)


def _partial(operands: list[Any]) -> list[Expr]:
    """Those that may be undefined."""
    found = []
    for each in operands:
        if isinstance(each, list):
            found += _partial(each)
        elif isinstance(each, Expr) and not each.total:
            found.append(each)
    return found
