"""What one back end has to say about a model, gathered for `check`."""

from __future__ import annotations

import hashlib
import marshal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...core.errors import (
    Declined,
    LimitReached,
    PredicateError,
    WrongAnswer,
    warn,
    warnings_sent_to,
)
from .search import Assignment, VerifiedSearch

# Past this many solutions, nobody is asked to list them.
TOO_MANY_TO_LIST = 10_000_000
BUCKETS = 4096
_MOST_VALUES_KEPT = 1_000_000
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass
class SolverReport:
    """Everything in it is verified, except the claims: `satisfiable`, `optimal` and `count`.

    A set of solutions is summed up in bounded memory, as a sum of hashes for each bucket. The
    first few are also `kept` whole; they are sent once, when the report ends.
    """

    name: str
    status: str = "stopped"
    reason: str | None = None
    seconds: float = 0.0
    satisfiable: bool | None = None
    witness: Assignment | None = None
    objective: int | None = None
    optimal: bool = False
    count: int | None = None
    listed: int = 0
    listing_since: float | None = None
    listed_all: bool = False
    digest: dict[int, int] = field(default_factory=dict)
    kept: dict[Assignment, Assignment] = field(default_factory=dict)
    wrong: bool = False
    evidence: Assignment | None = None
    model_error: str | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def kept_all(self) -> bool:
        return self.listed_all and len(self.kept) == self.listed


def fingerprint(key: Assignment) -> int:
    # Version 2 of marshal writes equal numbers alike, whether or not they are the same object.
    return int.from_bytes(hashlib.blake2b(marshal.dumps(key, 2), digest_size=16).digest())


def report_on(search: VerifiedSearch, only_bucket: int | None = None) -> Iterator[SolverReport]:
    """The report as it grows. With `only_bucket`, just that bucket's solutions are kept."""
    said = SolverReport(search.backend.label)
    kept: dict[Assignment, Assignment] = {}
    with recorded(said, search):
        for _ in _examine(search, said, kept, only_bucket):
            said.seconds = search.clock.elapsed
            yield said
    said.kept = kept
    yield said


@contextmanager
def recorded(said: SolverReport, search: VerifiedSearch) -> Iterator[None]:
    """Notes how the questioning ended, whatever the back end raises."""
    try:
        with warnings_sent_to(said.warnings.append):
            yield
        said.status = "complete"
    except LimitReached as stop:
        said.status, said.reason = "stopped" if said.count is None else "complete", str(stop)
    except Declined as refusal:
        unfinished = "declined" if said.witness is None else "stopped"
        said.status, said.reason = unfinished if said.count is None else "complete", refusal.reason
    except WrongAnswer as fault:
        said.status, said.wrong, said.evidence = "failed", True, fault.assignment
        said.reason = str(fault).removeprefix(f"{search.solver} ")
    except PredicateError as error:  # The model's own fault, which any back end would meet.
        said.status, said.reason = "failed", str(error)
        said.model_error = said.reason
    except Exception as error:
        said.status, said.reason = "failed", repr(error)
    said.seconds = search.clock.elapsed


def repeat_warnings(said: Iterable[SolverReport]) -> None:
    """Give the caller, once each, the warnings that arose in the back ends' processes."""
    for message in dict.fromkeys(message for one in said for message in one.warnings):
        warn(message)


def _examine(
    search: VerifiedSearch,
    said: SolverReport,
    kept: dict[Assignment, Assignment],
    only_bucket: int | None,
) -> Iterator[None]:
    """Ask the easiest question first, pausing whenever there is something to report."""
    backend = search.backend
    if backend.counts_first and search.model.objective is None:
        said.count = search.count()
        said.satisfiable = said.count > 0
        yield
        if said.count > TOO_MANY_TO_LIST or "solve" not in backend.tasks:
            return
    if search.model.objective is None:
        said.witness = search.first()
    else:
        for said.witness in search.improvements():
            said.satisfiable, said.objective = True, search.checker.objective(said.witness)
            yield
        said.optimal = said.witness is not None
    said.satisfiable = said.witness is not None
    if not said.satisfiable:
        if said.count:
            raise WrongAnswer(f"counted {said.count} solutions, but found none")
        said.count, said.listed_all = 0, True
        return
    yield
    if backend.counts_without_listing and said.count is None:
        said.count = search.count()
        yield
    if (said.count or 0) > TOO_MANY_TO_LIST or "list" not in backend.tasks:
        return
    yield from list_into(search, said, kept, only_bucket)
    if said.count not in (None, said.listed):
        raise WrongAnswer(f"counted {said.count} solutions, but listed {said.listed}")
    if not said.listed:
        raise WrongAnswer("found a solution, but listed none", said.witness)
    said.count, said.listed_all = said.listed, True


def list_into(
    search: VerifiedSearch,
    said: SolverReport,
    kept: dict[Assignment, Assignment],
    only_bucket: int | None = None,
) -> Iterator[None]:
    room = _MOST_VALUES_KEPT // (len(search.model.variables) + 4)
    digest: dict[int, int] = {}
    said.listing_since = reported = search.clock.elapsed
    for assignment in search.listing():
        if (key := search.key(assignment)) in kept:
            raise WrongAnswer("repeated a solution", assignment)
        bucket = (mark := fingerprint(key)) % BUCKETS
        digest[bucket] = digest.get(bucket, 0) + mark
        if len(kept) < room and only_bucket in (None, bucket):
            kept[key] = assignment
        said.listed += 1
        if search.clock.elapsed > reported + _SECONDS_BETWEEN_REPORTS:
            reported = search.clock.elapsed
            yield
    said.digest = digest
