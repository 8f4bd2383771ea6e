"""What one back end has to say about a model, gathered for `check`."""

from __future__ import annotations

import hashlib
import marshal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..core.errors import FalseSymmetry, FaultyConstraint, PredicateError
from ..core.moves import Clash
from ..core.rationals import Value
from ..runtime.errors import WrongAnswer, warn, warnings_sent_to
from ..runtime.host import raise_if_from_host
from ..runtime.outcome import Outcome, Status
from ..search.verified import TOO_MANY_TO_LIST, Assignment, VerifiedSearch
from .questions import Question

BUCKETS = 4096
_MOST_VALUES_KEPT = 1_000_000
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass
class SolverReport:
    """Everything in it is verified, except the claims: `satisfiable`, `bound`, `optimal`, `count`.

    A set of solutions is summed up in bounded memory, as a sum of hashes for each bucket. The
    first few are also `kept` whole; they are sent once, when the report ends.
    """

    name: str
    status: Status = "stopped"
    reason: str | None = None
    seconds: float = 0.0
    satisfiable: bool | None = None
    witness: Assignment | None = None
    objectives: list[Value] = field(default_factory=list)
    bound: Value | None = None
    optimal: bool = False
    count: int | None = None
    #: With a Question: its name once it is answered, and the distributions in the answer.
    answered: str | None = None
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)
    listed: int = 0
    #: How many of those were kept, and so are known to differ.
    distinct: int = 0
    listing_since: float | None = None
    listed_all: bool = False
    digest: dict[int, int] = field(default_factory=dict)
    kept: dict[Assignment, Assignment] = field(default_factory=dict)
    wrong: bool = False
    evidence: Assignment | None = None
    model_error: str | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def objective(self) -> Value | None:
        return self.objectives[0] if self.objectives else None

    def note_standing(self, search: VerifiedSearch) -> None:
        self.witness, self.objectives = search.standing.best, search.standing.objectives
        self.satisfiable, self.bound = self.witness is not None or None, search.bound

    @property
    def kept_all(self) -> bool:
        return self.listed_all and len(self.kept) == self.listed

    def end(self, outcome: Outcome) -> None:
        """Note how its run ended. One that has counted is complete, though it could not list."""
        self.status, self.reason = outcome.status, outcome.reason
        if outcome.status in ("stopped", "declined") and self.count is not None:
            self.status = "complete"
        elif outcome.status == "declined" and self.witness is not None:
            self.status = "stopped"


def fingerprint(key: Assignment) -> int:
    # Version 2 of marshal writes equal numbers alike, whether or not they are the same object.
    return int.from_bytes(hashlib.blake2b(marshal.dumps(key, 2), digest_size=16).digest())


def report_on(
    search: VerifiedSearch, only_bucket: int | None = None, question: Question | None = None
) -> Iterator[SolverReport]:
    """The report as it grows. With `only_bucket`, just that bucket's solutions are kept."""
    report = SolverReport(search.backend.label)
    kept: dict[Assignment, Assignment] = {}
    with recorded(report, search):
        if question is not None:
            report.count, report.tallies = question.ask(search)
            report.satisfiable, report.answered = report.count > 0, question.name
        else:
            for _ in _examine(search, report, kept, only_bucket):
                report.seconds = search.clock.elapsed
                yield report
    report.kept = kept
    yield report


@contextmanager
def recorded(report: SolverReport, search: VerifiedSearch) -> Iterator[None]:
    """Notes how the run ended, whatever the back end raises."""
    try:
        with warnings_sent_to(report.warnings.append):
            yield
        report.end(Outcome("complete"))
    except Exception as error:
        raise_if_from_host(error)
        report.end(Outcome.of_error(error))
        if isinstance(error, WrongAnswer):
            report.wrong, report.evidence = True, error.assignment
            report.reason = str(error).removeprefix(f"{search.solver} ")
        elif isinstance(error, FaultyConstraint):  # Those that never use it can still answer.
            report.wrong, report.reason = True, f"cannot be trusted, since {error}"
        elif isinstance(error, PredicateError | FalseSymmetry | Clash):
            report.model_error = report.reason  # Any back end would meet it.
    report.seconds = search.clock.elapsed


def repeat_warnings(reports: Iterable[SolverReport]) -> None:
    """Give the caller, once each, the warnings that arose in the back ends' processes."""
    for message in dict.fromkeys(message for one in reports for message in one.warnings):
        warn(message)


def _examine(
    search: VerifiedSearch,
    report: SolverReport,
    kept: dict[Assignment, Assignment],
    only_bucket: int | None,
) -> Iterator[None]:
    """Ask the easiest question first, pausing whenever there is something to report."""
    backend = search.backend
    if backend.counts_first and search.model.objective is None:
        report.count = search.count()
        report.satisfiable = report.count > 0
        yield
        if report.count > TOO_MANY_TO_LIST or "solve" not in backend.tasks:
            return
    if search.model.objective is None:
        report.witness = search.first()
    else:
        try:
            for _ in search.improvements():
                report.note_standing(search)
                yield
        finally:
            report.note_standing(search)
        report.optimal = report.witness is not None
    report.satisfiable = report.witness is not None
    if not report.satisfiable:
        if report.count:
            raise WrongAnswer(f"counted {report.count} solutions, but found none")
        report.count, report.listed_all = 0, True
        return
    yield
    if backend.counts_without_listing and report.count is None:
        report.count = search.count()
        yield
    if (report.count or 0) > TOO_MANY_TO_LIST or "list" not in backend.tasks:
        return
    yield from list_into(search, report, kept, only_bucket)
    if report.count not in (None, report.listed):
        raise WrongAnswer(f"counted {report.count} solutions, but listed {report.listed}")
    if not report.listed:
        raise WrongAnswer("found a solution, but listed none", report.witness)
    report.count, report.listed_all = report.listed, True


def list_into(
    search: VerifiedSearch,
    report: SolverReport,
    kept: dict[Assignment, Assignment],
    only_bucket: int | None = None,
) -> Iterator[None]:
    room = _MOST_VALUES_KEPT // (len(search.model.variables) + 4)
    digest: dict[int, int] = {}
    report.listing_since = reported = search.clock.elapsed
    for assignment in search.listing():
        if (key := search.key(assignment)) in kept:
            raise WrongAnswer("repeated a solution", assignment)
        bucket = (mark := fingerprint(key)) % BUCKETS
        digest[bucket] = digest.get(bucket, 0) + mark
        if len(kept) < room and only_bucket in (None, bucket):
            kept[key] = assignment
            report.distinct += 1
        report.listed += 1
        if search.clock.elapsed > reported + _SECONDS_BETWEEN_REPORTS:
            reported = search.clock.elapsed
            yield
    report.digest = digest
