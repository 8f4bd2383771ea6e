"""Repeated passes over a model: along its route if it has one, then over its other variables."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import count, pairwise

from ...constraints.graphs.routes import HamiltonianRoute
from ...core.evaluator import SolutionChecker
from ...core.model import Model
from ...core.walks import conjuncts, scope
from ..intervals import Intervals
from ..protocol import Attempt, Job, Values
from .placing import Placer
from .walking import RANDOM, Walker


def route_of(model: Model) -> HamiltonianRoute | None:
    return next((each for each in model.structures if isinstance(each, HamiltonianRoute)), None)


def ordered_neighbours(route: HamiltonianRoute) -> list[list[int]]:
    """Each node's neighbours: first as its `order` attribute lists them, then as the graph does."""
    ordered = []
    for number, (node, out) in enumerate(zip(route.nodes, route.neighbours, strict=True)):
        preferred = [
            route.number(to) for to in route.graph.nodes[node].get("order", ()) if to in route.graph
        ]
        allowed = set(out) - {number}
        ordered.append([to for to in dict.fromkeys(preferred + out) if to in allowed])
    return ordered


def passes(job: Job, rule: int, recount: bool = True) -> Iterator[Attempt]:
    model, route = job.model, route_of(job.model)
    rng = random.Random(job.seed) if rule == RANDOM else None
    runs = count() if rng else range(1)  # With no chance in them, they would all be alike.
    on_route = {variable.index for variable in route.variables} if route else set()
    others = [
        condition for condition in model.conditions if not route or condition is not route.rule
    ]
    placer = Placer([v for v in model.variables if v.index not in on_route], others, job.clock)
    checker = SolutionChecker(model, job.clock)

    def completed(placed: dict[int, int], alive: int) -> Values | None:
        placer.place(placed, alive, rng, recount)
        values = tuple(placed[index] for index in sorted(placed))
        return None if checker.fault(values) else values

    job.translated()
    if route is None:
        opening = placer.opening({})
        for _ in runs:
            placed: dict[int, int] = {}
            values = completed(placed, opening)
            yield len(placed), values
        return
    neighbours = ordered_neighbours(route)
    walker = Walker(neighbours, -1 if route.end is None else route.end, rule, job.seed)
    indices = [variable.index for variable in route.variables]
    checks = [Intervals(c) for c in conjuncts(others) if any(v.index in on_route for v in scope(c))]

    def legal(visits: list[int]) -> bool:
        job.clock.tick()
        arcs = pairwise(visits if route.closed else [route.origin, *visits])
        placed = {indices[tail]: head for tail, head in arcs}
        return all(check.of(placed)[1] for check in checks)

    walker.legal = legal if checks else None
    starts = [node for node in range(len(neighbours)) if node != route.end] or [0]
    starts = [node for node in starts if legal([node])] or starts
    starts = starts if route.start is None else [route.start]
    tightest = min(starts, key=lambda node: len(neighbours[node]))
    for _ in runs:
        start = rng.choice(starts) if rng and len(starts) > 1 else tightest
        reach, values = walker.walk(start), None
        if reach == len(neighbours):
            successors = route.values_for([route.nodes[number] for number in walker.visits(reach)])
            placed = dict(zip(indices, successors, strict=True))
            values = completed(placed, placer.opening(placed))
        yield reach, values
