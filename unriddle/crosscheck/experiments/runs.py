"""The record of one timed run."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...core.rationals import Value

TASKS = {
    "solve": "Finding one solution",
    "all": "Listing every solution",
    "count": "Counting the solutions",
    "optimum": "Proving the optimum",
}
#: As a task, it stands for the optimum where there is an objective, and else for one solution.
BEST = "best"


class Moment(NamedTuple):
    """Where an optimisation stood, just after its objective or its bound had moved."""

    seconds: float
    objective: Value | None
    bound: Value | None


@dataclass(kw_only=True)
class Run:
    """One instance, back end, seed and repeat. These are the keys of a line in a store.

    Attributes:
        problem, instance: Their names. A problem, such as `queens`, has many instances.
        model: Empty, unless this is another model of the instance, from `versus`.
        solver: What the back end is called in tables.
        seed, repeat: Repeats count from 1.
        task: "solve", "all", "count" or "optimum".
        signs: For each objective, 1 if it is minimised and -1 if it is maximised.
        fingerprint: A hash of the model, with its objectives and its stated search.
        spelling: The back end with its options, as `--solver` takes it.
        time_limit, memory_limit: As they were given, in seconds and megabytes.
        workers: How many runs could go on at once on its machine.
        planned: When it was put in line, in UTC. Tables are in this order.
        machine: The hardware and software that it ran on.
        solver_version: That of the back end's library or program.
        settings: All that was set otherwise than the solver has it by default.
        status: "complete", "stopped", "declined" or "failed"; or "wrong", if the evaluator refuted
            it.
        reason: Why it did not complete.
        warnings: Any that it gave.
        seconds, memory: The time that it took, and its peak in megabytes.
        statistics: The back end's own figures, such as `nodes`, and `translation` in seconds.
        satisfiable, count, objectives, bound: Its answer, as far as it got.
        solution: The values of its best solution, in the order of the model's variables.
        listed, distinct: How many solutions it listed, and how many were seen to differ.
        digest: A hash of the set of solutions, if it listed them all.
        objective_seconds, bound_seconds: When it reached those objectives, and that bound.
        history: The seconds, the first objective and the bound, whenever either moved.
    """

    problem: str
    instance: str
    model: str = ""
    solver: str = ""
    seed: int
    repeat: int = 1
    task: Literal["solve", "all", "count", "optimum"]
    signs: list[int] = field(default_factory=list)
    fingerprint: str = ""
    spelling: str = ""
    time_limit: float
    memory_limit: float | None
    workers: int
    planned: str = ""
    machine: dict[str, str] = field(default_factory=dict)
    solver_version: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    status: Literal["complete", "stopped", "declined", "failed", "wrong"] = "stopped"
    reason: str | None = None
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0.0
    memory: float = 0.0
    statistics: dict[str, Any] = field(default_factory=dict)
    satisfiable: bool | None = None
    count: int | None = None
    objectives: list[Value] = field(default_factory=list)
    bound: Value | None = None
    solution: list[int] | None = None
    listed: int = 0
    distinct: int = 0
    digest: str | None = None
    objective_seconds: float | None = None
    bound_seconds: float | None = None
    history: list[Moment] = field(default_factory=list)

    @property
    def contender(self) -> str:
        """The back end, with the model if that is not the instance's first."""
        return f"{self.solver} ({self.model})" if self.model else self.solver

    @property
    def series(self) -> tuple[str, str, str, int]:
        """What it shares with its repeats."""
        return self.instance, self.model, self.solver, self.seed

    @property
    def finished(self) -> bool:
        return self.status == "complete"

    @property
    def costs(self) -> list[Value]:
        """Its objectives, in such a way that less is better."""
        return [sign * value for sign, value in zip(self.signs, self.objectives, strict=False)]
