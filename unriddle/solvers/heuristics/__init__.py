"""Back ends that never backtrack. One that gives up has stopped: it has proved nothing."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from itertools import islice

from ...core.evaluator import Program, SolutionChecker
from ...runtime.errors import Declined, LimitReached
from ..protocol import Attempt, Backend, Job, Values, build_of
from .passes import passes, route_of
from .walking import LEAST_ACCESSIBLE, LEAST_ELIMINATING, LOOKAHEAD, RANDOM


class Heuristic(Backend):
    """What the heuristics share.

    On a Hamiltonian route, each steps from node to node. Ties that its rule leaves follow the
    current node's `order` attribute, which is a list of its neighbours, or else the graph's own
    order. If the route has no fixed start, `random` starts anywhere, and the others start at the
    node with the fewest neighbours.
    """

    tasks = frozenset({"solve", "optimise"})
    complete = False

    def version(self) -> str:
        return build_of(f"{__name__}.walking")

    def solve(self, job: Job) -> Values:
        reach, values = next(self.attempts(job))
        if values is None:
            route = route_of(job.model)
            goal = f"{len(route.nodes)} nodes" if route else f"{len(job.model.variables)} variables"
            raise LimitReached(f"{self.name} gave up at {reach} of {goal}, with no solution")
        return values

    def improve(self, job: Job) -> Iterator[Values]:
        yield self.solve(job)
        raise LimitReached(f"{self.name} cannot prove that a solution is optimal")


class Warnsdorff(Heuristic):
    """`warnsdorff`: it steps to the node with the fewest onward moves.

    It declines a model that has no Hamiltonian route.
    """

    name = "warnsdorff"
    summary = "Steps to the node with the fewest onward moves"
    rule = LEAST_ACCESSIBLE

    def attempts(self, job: Job) -> Iterator[Attempt]:
        if route_of(job.model) is None:
            raise Declined("it needs a Hamiltonian path or cycle: try greedy or random")
        return passes(job, self.rule)


class WarnsdorffLookahead(Warnsdorff):
    """`warnsdorff-lookahead`: the same as `warnsdorff`, but for ties.

    A tie goes to the node whose most restricted neighbour has the fewest onward moves.
    """

    name = "warnsdorff-lookahead"
    summary = "Warnsdorff's rule, with ties broken a step further on"
    rule = LOOKAHEAD


class Random(Heuristic):
    """`random`: it sets any undecided variable to a legal value, at random.

    On a route, it steps to a legal node, all equally likely.
    """

    name = "random"
    summary = "Takes uniformly random legal steps"

    def attempts(self, job: Job) -> Iterator[Attempt]:
        return passes(job, RANDOM)


class Greedy(Heuristic):
    """`greedy`: it sets the variable and value that rule out the fewest remaining options.

    On a route, it steps to the node that the fewest unvisited nodes lead to. With the option
    `recount=false`, it keeps the scores that it started with.
    """

    name = "greedy"
    summary = "Takes the step that eliminates the fewest options"
    defaults = {"recount": True}  # noqa: RUF012

    def attempts(self, job: Job) -> Iterator[Attempt]:
        return passes(job, LEAST_ELIMINATING, self.option("recount"))


class GenerateAndTest(Heuristic):
    """`generate-and-test`: it guesses all the values at once, until they are a solution."""

    name = "generate-and-test"
    summary = "Tries whole assignments at random"

    def version(self) -> str:
        return ""

    def attempts(self, job: Job) -> Iterator[Attempt]:
        rng, checker = random.Random(job.seed), SolutionChecker(job.model, job.clock)
        holds = Program(job.model.conditions, job.model.variables, job.clock).holds
        domains = [variable.domain for variable in job.model.variables]
        job.stats["candidates"] = 0
        while True:
            job.clock.tick()
            job.stats["candidates"] += 1
            values = tuple([domain.nth(rng.randrange(domain.size)) for domain in domains])
            solved = holds(values) and not checker.fault(values)
            yield (len(values), values) if solved else (0, None)

    def solve(self, job: Job) -> Values:
        # Had there been a solution, this many tries would miss it once in 500 million runs.
        tries = 20 * math.prod(variable.domain.size for variable in job.model.variables)
        for _, values in islice(self.attempts(job), min(tries, 2**62)):
            if values is not None:
                return values
        raise LimitReached(f"{self.name} gave up after {tries:,} candidates")
