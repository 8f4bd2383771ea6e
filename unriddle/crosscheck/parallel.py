"""Runs several back ends at once for `check`, and stops those that are not worth waiting for."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ..runtime.clock import Clock, show_progress
from ..runtime.errors import TIME_IS_UP, warn
from ..runtime.outcome import Outcome
from ..runtime.supervisor import Child, Supervisor
from ..search.verified import TOO_MANY_TO_LIST, VerifiedSearch
from .questions import Question
from .reports import SolverReport, report_on
from .verdicts import common_ground

_MANY_RULES = 20_000
_SECONDS_FOR_A_WITNESS = 3.0
# Once two agree on the whole set, the others get this much processor time, or share of the limit.
_SECONDS_AFTER_AGREEMENT = 2.0
_SHARE_AFTER_AGREEMENT = 0.1
# On an easy model, another back end is about to finish.
_SECONDS_BEFORE_A_PROOF = 0.5


def reports_of(
    searches: Sequence[VerifiedSearch],
    clock: Clock,
    bucket: int | None = None,
    proof: VerifiedSearch | None = None,
    question: Question | None = None,
) -> list[SolverReport]:
    """Each back end's report, from a process of its own. See `report_on` for `bucket`.

    The search for a `proof`, if there is one, reports last.
    """
    reports = [SolverReport(search.backend.label, reason=TIME_IS_UP) for search in searches]
    children: dict[Child, int] = {}
    witness = None if proof is None else _ProofAsWitness(proof, reports, clock)
    with Supervisor() as supervisor:
        for place, search in enumerate(searches):
            if clock.remaining:
                work = functools.partial(report_on, search, bucket, question)
                children[child := supervisor.start(work, clock.deadline)] = place
                if not _is_favoured(search, searches):
                    child.lower_priority()
        while supervisor.running:
            for child in filter(children.__contains__, supervisor.wait()):
                reports[children[child]] = report = child.latest or reports[children[child]]
                _note_end(report, child.outcome, clock)
            waiting = [(each, children[each]) for each in supervisor.running if each in children]
            names = [reports[place].name for _, place in waiting] or ["a proof"]
            show_progress(f"waiting for {', '.join(names)}")
            for child, place in waiting:
                counts = searches[place].backend.counts_without_listing
                reason = _cannot_list(reports[place], reports, clock, counts)
                reason = reason or _is_not_needed(child, reports, clock)
                if reason and not reports[place].kept:
                    child.stop(reason)
                    _note_end(reports[place], child.outcome, clock)
            if witness is not None:
                witness.start_or_stop(supervisor, waiting)
        return reports if witness is None else [*reports, witness.report()]


class _ProofAsWitness:
    """It is run only while its back end has settled something that no other has."""

    def __init__(self, search: VerifiedSearch, reports: list[SolverReport], clock: Clock) -> None:
        self.search, self.reports, self.clock = search, reports, clock
        self.place = [report.name for report in reports].index(search.backend.label)
        self.child: Child | None = None

    def start_or_stop(self, supervisor: Supervisor, waiting: list[tuple[Child, int]]) -> None:
        own, clock = self.reports[self.place], self.clock
        needed = _lacks_a_witness(own, self.reports)
        if self.child is not None:
            if self.child.running and own.status == "complete" and not needed:
                self.child.stop("another back end has answered")
        elif (
            needed and clock.remaining and (clock.elapsed > _SECONDS_BEFORE_A_PROOF or not waiting)
        ):
            self.child = supervisor.start(functools.partial(report_on, self.search), clock.deadline)
            for child, place in waiting:  # It is sure to finish, and they may never.
                if child.running and place != self.place:
                    child.lower_priority()

    def report(self) -> SolverReport:
        own = self.reports[self.place]
        report = SolverReport(own.name, reason=TIME_IS_UP)
        if self.child is not None:
            report = self.child.latest or report
            _note_end(report, self.child.outcome, self.clock)
            if not report.wrong and _lacks_a_witness(own, [*self.reports, report]):
                warn(f"the proof of {own.name}'s answer was not verified: {report.reason}")
        return report


def _lacks_a_witness(own: SolverReport, reports: list[SolverReport]) -> bool:
    """Whether it claims more than it can show, and no other has got as far."""
    claims = not own.wrong and (own.optimal or own.listed_all)
    far_enough = common_ground([own, own]), "solutions", "count"
    return claims and common_ground(reports) not in far_enough


def _note_end(report: SolverReport, outcome: Outcome | None, clock: Clock) -> None:
    """A back end that ended by itself has said how in its report."""
    if outcome and outcome.status != "complete" and report.status == "stopped":
        report.end(outcome)
        report.seconds = clock.elapsed


def _is_favoured(search: VerifiedSearch, searches: Sequence[VerifiedSearch]) -> bool:
    """On a hard model only three are, since two that finish beat seven that get halfway."""
    model = search.model
    if model.objective is None and not model.phases and len(model.rules) <= _MANY_RULES:
        return True

    def promise(other: VerifiedSearch) -> tuple[bool, bool]:
        return other.backend.suits_large_models, other.backend.follows_search

    return any(promise(search)) and search in sorted(searches, key=promise, reverse=True)[:3]


def _cannot_list(
    report: SolverReport, reports: list[SolverReport], clock: Clock, counts: bool
) -> str | None:
    """Whether another's count shows that this one's listing would never end."""
    count = min((other.count for other in reports if other.count is not None), default=0)
    if counts and report.count is None:
        return None
    if count > TOO_MANY_TO_LIST:
        supported = sum(other.witness is not None for other in reports) >= 2
        waited = supported and clock.elapsed > _SECONDS_FOR_A_WITNESS
        return "too many solutions to list" if waited or report.witness is not None else None
    spent, listed = report.seconds - (report.listing_since or 0), report.listed
    # Back ends share the cores, so one may speed up as others finish.
    if listed and spent > 1 and (count - listed) * spent > 4 * listed * clock.remaining:
        return "too many solutions to list in the time left"
    return None


def _is_not_needed(child: Child, reports: list[SolverReport], clock: Clock) -> str | None:
    """It goes by processor time, so that a busy machine does not cut a quick back end short."""
    finished = [report for report in reports if report.listed_all or report.answered]
    finished.sort(key=lambda report: report.seconds)
    if len(finished) < 2 or any(report.wrong for report in reports):
        return None
    answers = [(each.objectives, each.digest, each.count, each.tallies) for each in finished]
    if any(answer != answers[0] for answer in answers):
        return None
    agreed_at, limit = finished[1].seconds, clock.deadline - clock.started
    allowed = max(_SECONDS_AFTER_AGREEMENT, _SHARE_AFTER_AGREEMENT * limit, 3 * agreed_at)
    if clock.elapsed < allowed:
        return None
    if clock.elapsed > agreed_at + 4 * allowed or child.processor_seconds() > allowed:
        return "others had already agreed" + " on every solution" * finished[0].listed_all
    return None
