"""Runs many random models through many back ends, in processes that may crash or hang."""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..core.model import Model
from ..pictures.tables import Table
from ..runtime.clock import Clock, ctrl_c_is_a_stop, show_progress
from ..runtime.errors import Interrupted, ModelError
from ..runtime.supervisor import Child, Supervisor
from ..solvers import registry
from ..solvers.presolving import Presolving
from ..solvers.protocol import Backend
from ..solvers.registry import Solver
from ..tasks._result import BaseResult
from .claims import proof_faults, tally_faults
from .covers import cover_faults, random_cover
from .generator import Case
from .passes import presolve_faults
from .structured import Structured
from .symmetries import SymmetricCase, symmetry_faults
from .trial import SECONDS_FOR_A_SMALL_MODEL, decomposition_faults, faults

_SECONDS_FOR_A_SEED = 4 * SECONDS_FOR_A_SMALL_MODEL


@dataclass(kw_only=True, repr=False)
class Findings(BaseResult):
    """What `fuzz` returns. It is true if there were no faults.

    Attributes:
        status: "complete", "disagree" if there were faults, or "stopped" after Ctrl-C in a
            terminal.
        models: How many were tried.
        answered: For each back end, how many of them it did not decline.
        faults: Each with the seed of its model.

    >>> from unriddle.fuzzing import fuzz
    >>> fuzz(["exhaustive"], models=1).faults
    []
    """

    models: int = 0
    answered: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def _add(self, other: Findings) -> None:
        self.models += other.models
        self.answered += other.answered
        self.faults += other.faults

    def paragraphs(self) -> Iterator[str | Table]:
        rows = ({"solver": name, "models answered": n} for name, n in self.answered.items())
        yield Table(rows, right=["models answered"])
        yield "\n".join(["", *self.faults, f"{self.models} models, {len(self.faults)} faults"])


def fuzz(
    solvers: Iterable[Solver] = (),
    *,
    models: int = 1000,
    seed: int = 0,
    workers: int = 1,
    presolve: bool = False,
) -> Findings:
    """Test back ends against brute force, on random models.

    The models use every operator and constraint, and a decomposition with auxiliary variables, both
    nested and *reified* (used as a true-or-false value inside another expression). They have
    domains with gaps, negative numbers, huge coefficients, undefined values, `over=`, objectives
    and preferences. One in ten has named values, one in ten has values near the size of a machine
    word, where solvers tend to overflow, and one in ten has a route through a small graph.

    Each model is also written separately in plain Python, and solved by brute force. Every back end
    that searches completely, which rules out the heuristics, must list and count exactly those
    solutions or decline the model. That includes `exhaustive`, so the evaluator itself is tested
    against Python. `learn` must also write a proof that is valid, and whose claim is true.
    `lns` must give only true solutions and bounds, with every one of its methods at work.
    `frontier` and `backtrack` get one more question with each model, in turn: its distributions and
    marginals; the classes of a model with symmetries, which may be false; or a random exact cover.

    Args:
        solvers: Back ends, or their names. By default, all that can run here, but for heuristics.
        models: How many.
        seed: That of the first model. Each later one has the next.
        workers: How many processes share the work.
        presolve: Whether the models are instead made for the passes of presolve, for each in turn.
            Listing, counting, projecting, optimising and sampling must match brute force, with
            every pass and with that one alone.

    >>> from unriddle.fuzzing import fuzz
    >>> fuzz(["exhaustive"], models=2).models
    2
    """
    if min(models, workers) < 1:
        raise ModelError(f"models is {models} and workers is {workers}: give 1 or more of each")
    backends, seeds, clock = _chosen(solvers), range(seed, seed + models), Clock()
    if presolve:
        backends = [each for each in backends if solvers or isinstance(each, Presolving)]
    total = Findings()
    try:
        _run(functools.partial(_presolved if presolve else _work, backends), seeds, workers, total)
        total.status = "disagree" if total.faults else "complete"
    except KeyboardInterrupt:
        if not ctrl_c_is_a_stop.get():
            raise
        total._stopped_by(Interrupted())
    total.seconds = clock.elapsed
    return total


def _run(
    test: Callable[[range], Iterator[Findings]], seeds: range, workers: int, total: Findings
) -> None:
    shares: dict[Child, range] = {}
    with Supervisor() as supervisor:

        def start(share: range) -> None:
            if share:
                work = functools.partial(test, share)
                shares[supervisor.start(work, time.monotonic() + _SECONDS_FOR_A_SEED)] = share

        for worker in range(workers):
            start(seeds[worker::workers])
        while supervisor.running:
            for child in supervisor.wait(1):
                share = shares[child]
                shares[child], child.deadline = share[1:], time.monotonic() + _SECONDS_FOR_A_SEED
                if child.outcome is None:
                    total._add(child.latest)
                elif share:
                    hung = child.outcome.status == "stopped"
                    fault = "a back end hung" if hung else child.outcome.reason
                    total._add(Findings(models=1, faults=[f"seed {share[0]}: {fault}"]))
                    start(share[1:])
            show_progress(f"{total.models:,} models")


def _chosen(solvers: Iterable[Solver]) -> list[Backend]:
    named = [*map(registry.backend, [solvers] if isinstance(solvers, str) else solvers)]
    for each in named:
        if reason := each.unavailable():
            raise ModelError(f"{each.name} cannot run: {reason}")
    able = (
        each
        for each in registry.general_backends()
        if (each.complete or each.self_checking() is not each) and not each.unavailable()
    )
    return named or [each for each in able if not each.abstains(Model())]


def _work(backends: Sequence[Backend], seeds: range) -> Iterator[Findings]:
    for seed in seeds:
        case, findings = Case(seed), Findings(models=1)
        findings.faults += [f"seed {seed}: {fault}" for fault in decomposition_faults(case.model)]
        counting_faults = _question_for_counters(seed, case)
        for backend in backends:
            answered: Counter[str] = Counter()
            checking, brief = backend.self_checking(), seed % 5 > 0
            found = [*faults(checking, case.model, case.expected, case.over, answered, brief)]
            if backend.proves and answered["list"]:
                found += (f"prove: {fault}" for fault in proof_faults(backend, case))
            if backend.tallies_without_listing:
                found += counting_faults(backend)
            findings.faults += [f"seed {seed}: {backend.label}: {fault}" for fault in found]
            findings.answered[backend.label] += bool(answered)
        yield findings


def _presolved(backends: Sequence[Backend], seeds: range) -> Iterator[Findings]:
    for seed in seeds:
        case, findings = Structured(seed), Findings(models=1)
        for backend in backends:
            answered: Counter[str] = Counter()
            found = presolve_faults(backend, case, answered)
            findings.faults += [f"seed {seed}: {backend.label}: {fault}" for fault in found]
            findings.answered[backend.label] += bool(answered)
        yield findings


def _question_for_counters(seed: int, case: Case) -> Callable[[Backend], Iterator[str]]:
    """The three kinds take turns, since each takes as long as all of the usual questions."""
    if seed % 3 == 0:
        return functools.partial(tally_faults, case=case, terms=[case.term(2), case.term(1)])
    if seed % 3 == 1:
        return functools.partial(symmetry_faults, case=SymmetricCase(seed // 3))
    model, expected = random_cover(seed // 3)
    return functools.partial(cover_faults, model=model, expected=expected)
