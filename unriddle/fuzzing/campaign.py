"""Runs many random models through many back ends, in processes that may crash or hang."""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..core.clock import progress_listener
from ..runtime.processes import Child, hear, supervised
from ..solvers.protocol import Backend
from .generator import Case
from .trial import SECONDS_FOR_A_SMALL_MODEL, decomposition_faults, faults


@dataclass
class Findings:
    """`answered` counts, for each back end, the models that it did not decline."""

    models: int = 0
    answered: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


def fuzz(backends: Sequence[Backend], seeds: range, workers: int = 1) -> Findings:
    shares = [seeds[worker::workers] for worker in range(workers)]
    total = Findings()
    while shares := [share for share in shares if share]:
        for place, (findings, death) in enumerate(_run(backends, shares, total.models)):
            if death:
                findings.faults.append(f"seed {shares[place][findings.models]}: {death}")
                findings.models += 1
            shares[place] = shares[place][findings.models :]
            total.models += findings.models
            total.answered += findings.answered
            total.faults += findings.faults
    return total


def _run(
    backends: Sequence[Backend], shares: list[range], done: int
) -> list[tuple[Findings, str | None]]:
    with supervised() as children:
        for share in shares:
            children.append(Child(functools.partial(_work, backends, share)))
            children[-1].latest = Findings()
        heard = {child: (0, time.monotonic()) for child in children}
        while any(child.running for child in children):
            hear(children, 1)
            for child in children:
                if child.latest.models > heard[child][0]:
                    heard[child] = child.latest.models, time.monotonic()
                elif (
                    child.running
                    and time.monotonic() > heard[child][1] + 4 * SECONDS_FOR_A_SMALL_MODEL
                ):
                    child.stop()
                    child.crash = "a back end hung"
            if listener := progress_listener.get():
                listener(f"{done + sum(child.latest.models for child in children):,} models")
    return [(child.latest, child.crash) for child in children]


def _work(backends: Sequence[Backend], seeds: range) -> Iterator[Findings]:
    findings = Findings()
    for seed in seeds:
        case = Case(seed)
        findings.faults += [f"seed {seed}: {fault}" for fault in decomposition_faults(case.model)]
        for backend in backends:
            answered: Counter[str] = Counter()
            found = faults(
                backend, case.model, case.expected, case.over, answered, brief=seed % 5 > 0
            )
            findings.faults += [f"seed {seed}: {backend.label}: {fault}" for fault in found]
            findings.answered[backend.label] += bool(answered)
        findings.models += 1
        yield findings
