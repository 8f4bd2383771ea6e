"""Runs many random models through many back ends, in processes that may crash or hang."""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..runtime.clock import show_progress
from ..runtime.supervisor import Child, Supervisor
from ..solvers.protocol import Backend
from .covers import cover_faults, random_cover
from .generator import Case
from .proofs import proof_faults
from .symmetries import SymmetricCase, symmetry_faults
from .tallies import tally_faults
from .trial import SECONDS_FOR_A_SMALL_MODEL, decomposition_faults, faults

_SECONDS_FOR_A_SEED = 4 * SECONDS_FOR_A_SMALL_MODEL


@dataclass
class Findings:
    """`answered` counts, for each back end, the models that it did not decline."""

    models: int = 0
    answered: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, other: Findings) -> None:
        self.models += other.models
        self.answered += other.answered
        self.faults += other.faults


def fuzz(backends: Sequence[Backend], seeds: range, workers: int = 1) -> Findings:
    total, shares = Findings(), dict[Child, range]()
    with Supervisor() as supervisor:

        def start(share: range) -> None:
            if share:
                work = functools.partial(_work, backends, share)
                shares[supervisor.start(work, time.monotonic() + _SECONDS_FOR_A_SEED)] = share

        for worker in range(workers):
            start(seeds[worker::workers])
        while supervisor.running:
            for child in supervisor.wait(1):
                share = shares[child]
                shares[child], child.deadline = share[1:], time.monotonic() + _SECONDS_FOR_A_SEED
                if child.outcome is None:
                    total.add(child.latest)
                elif share:
                    hung = child.outcome.status == "stopped"
                    fault = "a back end hung" if hung else child.outcome.reason
                    total.add(Findings(1, faults=[f"seed {share[0]}: {fault}"]))
                    start(share[1:])
            show_progress(f"{total.models:,} models")
    return total


def _work(backends: Sequence[Backend], seeds: range) -> Iterator[Findings]:
    for seed in seeds:
        case, findings = Case(seed), Findings(1)
        findings.faults += [f"seed {seed}: {fault}" for fault in decomposition_faults(case.model)]
        counting_faults = _question_for_counters(seed, case)
        for backend in backends:
            answered: Counter[str] = Counter()
            found = faults(
                backend.self_checking(),
                case.model,
                case.expected,
                case.over,
                answered,
                brief=seed % 5 > 0,
            )
            findings.faults += [f"seed {seed}: {backend.label}: {fault}" for fault in found]
            if backend.proves and answered["list"]:
                found = proof_faults(backend, case)
                findings.faults += [
                    f"seed {seed}: {backend.label}: prove: {each}" for each in found
                ]
            if backend.tallies_without_listing:
                found = counting_faults(backend)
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
