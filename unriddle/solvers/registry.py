"""Finds back ends by name: our own, plug-ins, and the specialists of puzzles."""

from __future__ import annotations

import ast
import importlib
from collections.abc import Iterator
from typing import Any, TypeAlias

from ..core.model import Model
from ..puzzles import catalogue
from ..runtime import plugins
from ..runtime.errors import ModelError, suggestion
from ..runtime.host import raise_if_from_host
from .protocol import Backend

Solver: TypeAlias = "str | Backend | type[Backend]"

PLUGIN_GROUP = "unriddle.solvers"

DEFAULT = "auto"
DEFAULT_HEURISTIC = "random"
#: It follows a stated search with random choices, and gives a seed the same solution anywhere.
SEEDED_SEARCH = "backtrack"
#: The same, where a random choice may lead far astray, as it does in drawing a loop.
SEEDED_LEARNING = "learn"
#: It lists the solutions of any model, and starts at once.
LISTER = "backtrack"
#: It writes proofs.
PROVER = "learn"
#: It searches the states of a state space.
EXPLORER = "explore"

_BUILT_IN = {
    "auto": "auto:Auto",
    "cpsat": "cpsat:CpSat",
    "python-constraint": "python_constraint:PythonConstraint",
    "backtrack": "backtrack:Backtrack",
    "learn": "learn:Learn",
    "lns": "lns:Lns",
    "frontier": "frontier:Frontier",
    "explore": "explore:Explore",
    "sat": "sat:Sat",
    "gecode": "flatzinc:Gecode",
    "cpmpy": "cpmpy:Cpmpy",
    "minizinc": "minizinc:MiniZinc",
    "exhaustive": "exhaustive:Exhaustive",
    "warnsdorff": "heuristics:Warnsdorff",
    "warnsdorff-lookahead": "heuristics:WarnsdorffLookahead",
    "random": "heuristics:Random",
    "greedy": "heuristics:Greedy",
    "generate-and-test": "heuristics:GenerateAndTest",
}
_BRIDGED = {
    **dict.fromkeys(["highs", "z3", "pumpkin", "gurobi", "choco"], "cpmpy:solver"),
    **dict.fromkeys(["cadical", "glucose", "minisat"], "sat:engine"),
    "chuffed": "minizinc:solver",
}


def backend(solver: Solver, model: Model | None = None) -> Backend:
    """The back end that `solver` is or names. A name may carry options: `name:option=value,...`."""
    if not isinstance(solver, str):
        return _instance(solver, {})
    name, _, settings = solver.partition(":")
    name, options = name.strip().lower().replace("_", "-"), _options(settings)
    if name in _BUILT_IN:
        module, _, attribute = _BUILT_IN[name].partition(":")
        return _instance(
            getattr(importlib.import_module(f".{module}", __package__), attribute), options
        )
    for candidate in _named_elsewhere(name, model):
        return _instance(candidate, options)
    if name in _BRIDGED:
        raise ModelError(f"there is no solver named {name!r}: write {_BRIDGED[name]}={name}")
    known = [*_BUILT_IN, *plugins.names(PLUGIN_GROUP), *(s.name for s in all_specialists(model))]
    raise ModelError(f"there is no solver named {name!r}. {suggestion(name, known)}")


def is_named(candidate: Backend) -> bool:
    """Whether its spelling alone would find it again."""
    try:
        return type(backend(candidate.spelling)) is type(candidate)
    except ModelError:
        return False


def general_backends() -> Iterator[Backend]:
    """Our own back ends and every plug-in. One that cannot be loaded says so when asked."""
    for name in dict.fromkeys([*_BUILT_IN, *plugins.names(PLUGIN_GROUP)]):
        try:
            yield backend(name)
        except ModelError as error:
            yield _Broken(name, str(error))


def specialists(model: Model | None) -> list[Backend]:
    """The specialists of the puzzle that made this model."""
    return list(model.origin.puzzle.specialists) if model and model.origin else []


def all_specialists(model: Model | None = None) -> Iterator[Backend]:
    yield from specialists(model)
    for puzzle in catalogue.puzzles().values():
        yield from () if isinstance(puzzle, ModelError) else puzzle.specialists


def _named_elsewhere(name: str, model: Model | None) -> Iterator[Any]:
    yield from (specialist for specialist in specialists(model) if specialist.name == name)
    if name in plugins.names(PLUGIN_GROUP):
        yield plugins.load(PLUGIN_GROUP, name)
    yield from (specialist for specialist in all_specialists() if specialist.name == name)


def _instance(solver: Any, options: dict[str, Any]) -> Backend:
    if isinstance(solver, Backend):
        solver.check_options(options)
        return solver
    if not (isinstance(solver, type) and issubclass(solver, Backend)):
        raise ModelError(f"{solver!r} is no solver: give a name, or a subclass of unriddle.Backend")
    try:
        return solver(**options)
    except ModelError:
        raise
    except Exception as error:
        raise_if_from_host(error)
        raise ModelError(f"the solver {solver.name!r} failed to start: {error!r}") from error


def _options(settings: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for setting in filter(None, settings.split(",")):
        option, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise ModelError(
                f"an option has a name and a value, as in name:{option}=1 or cpmpy:solver=z3"
            )
        try:
            value = ast.literal_eval(text.title() if text.lower() in ("true", "false") else text)
        except (ValueError, SyntaxError):
            value = text
        if (option := option.replace("-", "_")) in options:
            raise ModelError(f"the option {option} is given twice: keep one")
        options[option] = text if option == "name" else value
    return options


class _Broken(Backend):
    def __init__(self, name: str, fault: str) -> None:
        self.name, self.fault = name, fault

    def unavailable(self) -> str:
        return self.fault
