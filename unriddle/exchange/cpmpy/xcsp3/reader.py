"""Runs pycsp3's parser and CPMpy's callbacks, and names the element at which either fails."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cpmpy.expressions.utils import flatlist
from cpmpy.expressions.variables import _BoolVarImpl, _IntVarImpl
from pycsp3.classes.auxiliary.enums import TypeCtr, TypeVar
from pycsp3.parser.methods import parse_domain
from pycsp3.parser.xparser import CallbackerXCSP3, ParserXCSP3

from ....core.domain import BOOLEAN
from ....core.model import Model
from ....runtime.errors import ModelError
from ....runtime.garbage import collector_paused
from ..names import name_array
from ..translation import Translation
from .callbacks import Callbacks, domain_of
from .document import LINE

#: How many items fewer than a constraint's list these have. CPMpy does not check.
_BESIDE_THE_LIST = {"coeffs": 0, "sizes": 0, "weights": 0, "profits": 0, "lengths": 1}


@collector_paused()
def model_of(document: bytes, file: str) -> Model:
    parser, model = _Parser(io.BytesIO(document)), Model()
    theirs, arrays = {}, {}
    for entry in parser.vEntries:
        items = {}
        for x in [x for x in getattr(entry, "variables", [entry]) if x is not None]:
            domain = domain_of(x.domain)
            kind = _BoolVarImpl if domain == BOOLEAN else _IntVarImpl
            theirs[x] = kind(domain.lo, domain.hi, name=x.id)
            items[tuple(x.indexes or ())] = model.hidden_var(
                x.id, domain, boolean=domain == BOOLEAN
            )
        arrays[entry.id] = tuple(getattr(entry, "size", ())), items
    _Loader(parser, Callbacks(Translation(model), theirs), file).load()
    for name, (shape, items) in arrays.items():
        if shape:
            name_array(model, name, shape, items)
        else:
            model.named[name] = items[()]
    return model


@contextmanager
def _reading(tag: object, line: object) -> Iterator[None]:
    """The two libraries refuse what they lack by failing, in any way at all."""
    try:
        yield
    except _PlacedError:
        raise
    except Exception as error:
        if isinstance(error, RecursionError):
            reason = "it is nested too deeply: name a part of it with a variable"
        elif isinstance(error, ModelError):
            reason = str(error)
        else:
            detail = f" ({error!s:.100})" if str(error) else ""
            reason = f"it is malformed, or CPMpy's reader lacks this form of it{detail}"
        raise _PlacedError(f"line {line}: <{tag}> cannot be read: {reason}") from None


class _PlacedError(ModelError):
    def __reduce__(self) -> Any:
        """The parent would have to import this module, and so pycsp3, to unpickle it."""
        return ModelError, self.args


class _Parser(ParserXCSP3):  # type: ignore[misc]
    def parse_variables(self, elements: Any) -> None:
        for element in elements:  # First one by one, to find the line of a fault.
            for part in element.iter():
                if not len(part) and "as" not in part.attrib:
                    with _reading(part.tag, part.get(LINE)):
                        domain_of(parse_domain(part.text.strip(), TypeVar.INTEGER))
        with _reading("variables", self.tree.find("variables").get(LINE)):
            super().parse_variables(elements)

    def parsing_of_constraints_outer(self, element: Any, args: Any) -> Any:
        with _reading(element.tag, element.get(LINE)):
            entry = super().parsing_of_constraints_outer(element, args)
        entry.place = element.tag, int(element.get(LINE))
        return entry

    def parsing_of_constraints_inner(self, element: Any, args: Any) -> Any:
        """The parser forgets to convert a slide's numbers, which are its lists' attributes."""
        lists = element.findall("list") if element.tag == "slide" else []
        for each in lists:
            each.attrib = {key: int(each.get(key, 1)) for key in ("offset", "collect")}
        entry = super().parsing_of_constraints_inner(element, args)
        for each in lists:
            each.attrib.clear()
        return entry

    def parse_objectives(self, elements: Any) -> None:
        for element in elements:
            with _reading(element.tag, element.get(LINE)):
                super().parse_objectives([element])
            self.oEntries[-1].place = element.tag, int(element.get(LINE))

    def compute_var_degrees(self) -> None:
        """Nothing here needs them."""


class _Loader(CallbackerXCSP3):  # type: ignore[misc]
    def __init__(self, parser: _Parser, callbacks: Callbacks, file: str) -> None:
        super().__init__(parser, callbacks)
        self.file = file

    def load(self) -> None:
        self.load_constraints(self.parser.cEntries)
        for objective in self.parser.oEntries:
            with _reading(*objective.place):
                self.load_objective(objective)
                self.cb.translation.aim(self.cb.cpm_model)

    def load_templated_constraints(self, template: Any, all_args: Any) -> None:
        with _reading(*template.place):
            parameters = template.abstraction
            if not any(isinstance(each, list) and -1 in each for each in parameters.mappings):
                wanted = parameters.highestParameterNumber + 1  # There is no `%...` for the rest.
                if any(len(args) != wanted for args in all_args):
                    raise ModelError(f"give each of its <args> {wanted} items")
            super().load_templated_constraints(template, all_args)

    def load_ctr(self, constraint: Any) -> None:
        with _reading(*constraint.place):
            given = {arg.type.name.lower(): arg.value for arg in constraint.ctr_args}
            for name in given.keys() & _BESIDE_THE_LIST.keys() if "list" in given else ():
                if len(given[name]) != (wanted := len(given["list"]) - _BESIDE_THE_LIST[name]):
                    raise ModelError(f"give its <{name}> {wanted} items, to match its <list>")
            if constraint.type == TypeCtr.INTENSION and len(constraint.ctr_args) == 1:
                # As it is written: pycsp3 would look for special cases, which CPMpy misreads.
                ours = self.cb.condition(self.cb.intentionfromtree(given["function"]))
            elif constraint.type == TypeCtr.CLAUSE and len(constraint.ctr_args) == 1:
                ours = self.cb.clause(given["list"])  # pycsp3 would want a `not` in each.
            else:
                ours = super().load_ctr(constraint)
            added = self.cb.cpm_model.constraints
            conditions = flatlist(added) + ([] if ours is None else [ours])
            self.cb.translation.require(conditions, self.file, constraint.place[1])
            added.clear()
