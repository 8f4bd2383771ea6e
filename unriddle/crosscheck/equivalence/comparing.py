"""Two models as a user gives them: with names to choose among, objectives and assumed bounds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ...core.declarations import Over
from ...core.model import Model, Rule
from ...core.operands import flattened
from ...runtime.clock import GRACE, Clock, stopping_on_ctrl_c
from ...runtime.errors import Declined, ModelError
from ...search.verified import Assignment, VerifiedSearch
from .blame import blame
from .links import Cell, Link, Translation
from .race import Race
from .searcher import Searcher, turn

_SECONDS_BEFORE_OPTIMISING = 1.0


class Difference(NamedTuple):
    """A solution of the first model (0) or the second (1), and why the other lacks it."""

    side: int
    values: Assignment
    cause: Rule | str | None


class Pair:
    """`names` are those that are compared, at least in part. `labels` says just what is."""

    def __init__(self, a: Model, b: Model, over: Over | None, search: Searcher, clock: Clock):
        self.models, self.search, self.clock = (a, b), search, clock
        self.searches = [search(model, clock) for model in self.models]
        self.names, self.labels = _chosen(a, b, over), list[str]()
        for name, only in self.names.items():
            own = (
                [x for model in self.models for x in model.variables_of(name, "over=")]
                if only
                else []
            )
            self.labels += [x.name for x in own if id(x) in only] if only else [name]
        self.translations = [Translation(a, b), Translation(b, a)]

    def difference(self) -> Difference | None:
        """None if they have the same solutions."""
        self.clock.tick()
        with stopping_on_ctrl_c(), self.clock.interrupting(GRACE):
            return self._difference()

    def _difference(self) -> Difference | None:
        for each in self.translations:
            for name, only in self.names.items():
                each.share(name, only)
        if self._same_costs():
            return None
        models = [_optimal_part(search) for search in self.searches]
        forth, back = self._between(*models)
        if (witness := Race(forth, back, self.search, self.clock).witness()) is None:
            for search in self.searches:
                search.confirm_no_others(search.optimum, listing=True)
            return None
        other = self.searches[witness.translation is forth]
        cause = blame(*witness, self.clock, assumed=bool(other.assumed))
        if not isinstance(cause, Rule):
            other.confirm_no_others(other.optimum, listing=True)
        return Difference(int(witness.translation is back), witness.values, cause)

    def _same_costs(self) -> bool:
        """Models that allow the same, at the same costs, need not be optimised."""
        a, b = self.models
        if not a.costs or len(a.costs) != len(b.costs) or a.assumed or b.assumed:
            return False
        both = self._between(*(x.restricted(*x.objectives_defined) for x in self.models))
        for each, source, target in zip(both, (a, b), (b, a), strict=True):
            costs = zip(source.costs, target.costs, strict=True)
            each.links = each.links + [Link("cost", y, x, Cell(x)) for x, y in costs]
        seconds = min(_SECONDS_BEFORE_OPTIMISING, self.clock.remaining / 4)
        with suppress(Declined), turn(self.clock, seconds) as clock:
            return Race(both[0], both[1], self.search, clock).witness() is None
        return False

    def _between(self, a: Model, b: Model) -> list[Translation]:
        forth, back = self.translations
        return [replace(forth, source=a, target=b), replace(back, source=b, target=a)]


def _optimal_part(search: VerifiedSearch) -> Model:
    """With no objective, and no doubt about its bounds: `search` answers for that."""
    model = search.model.restricted()
    if search.model.objectives and search.optimise() is None:
        model.add(False, name="it has no solution")
    for objective, best in zip(search.model.aims, search.standing.objectives, strict=False):
        model.add(objective == best, name="the objective is at its best")
    return model


def _chosen(a: Model, b: Model, over: Over | None) -> dict[str, set[int] | None]:
    """Each name to compare. If only some of its variables are, their identities."""
    chosen: dict[str, set[int] | None] = {}
    things: list[Any] = [x for x in a.named if x in b.named] if over is None else flattened([over])
    if over is None and not things:
        raise ModelError(f"the models share no name: {_names(a, b)}. Call the same things alike")
    wanted: set[int] = set()
    for thing in things:
        if isinstance(thing, str):
            chosen[thing] = None
            continue
        try:
            wanted.update(map(id, a.variables_of(thing, "over=")))
        except ModelError:
            wanted.update(map(id, b.variables_of(thing, "over=")))
    for model in (a, b) if wanted else ():
        for name in model.named:
            if (own := {*map(id, model.variables_of(name, "over="))}) & wanted:
                chosen[name] = None if own <= wanted else chosen.get(name, wanted)
    for name in chosen:
        if name not in a.named or name not in b.named:
            raise ModelError(
                f"over= needs names that both models have, not {name!r}: {_names(a, b)}"
            )
    return chosen


def _names(a: Model, b: Model) -> str:
    first, second = ([*x.named][:30] + ["..."] * (len(x.named) > 30) or ["none"] for x in (a, b))
    return f"the first has {', '.join(first)}, and the second has {', '.join(second)}"
