"""`regions`: what follows from sums that overlap a *region*, which holds each of its values once.

A region has a known total. Take away the sums that lie mostly inside it, and there remains a short
equation: the "innies and outies" of a killer sudoku. Adding or subtracting neighbouring regions
gives more. The ones that leave their variables the least freedom are kept. See Frisch, Miguel and
Walsh, "Extensions to proof planning for generating implied constraints".
"""

from __future__ import annotations

import heapq
from typing import Final, final

from ...core.domain import Domain
from ..flat import Native
from ..forms import Form
from .draft import Draft
from .unequal import Unequal, is_all_different

_MOST_TERMS: Final = 64
_EXPANDED_FOR_A_REGION: Final = 2
_MOST_JOINED: Final = 12
_LOPSIDED: Final = 3  # A total is *extreme* if it is so many times nearer one end than the other.
# An equation's cost is its slack, and a charge for its length. Any more slowed search down.
_MOST_COST: Final = 26


def run(draft: Draft) -> None:
    natives = [each for each in draft.kinds().natives if is_all_different(each)]
    sums = [each.form for each in draft.equations() if _is_plain(each.form)] if natives else []
    if not sums:
        return
    summed = {variable for form in sums for variable in form.weights}
    totals = [_total(draft, each) for each in natives if not summed.isdisjoint(each.variables)]
    if regions := [form for form in totals if form is not None and form.weights]:
        for form in _Derivation(draft, sums, regions).best():
            if draft.fits(form):
                draft.builder.require(form, "==")


def _is_plain(form: Form) -> bool:
    return 2 <= len(form.weights) <= _MOST_TERMS and set(form.weights.values()) <= {1, -1}


def _total(draft: Draft, native: Native) -> Form | None:
    """The sum of its terms, less their total, if it has no value to spare."""
    if len(native.variables) > 4 * _MOST_TERMS:
        return None
    terms = list(zip(native.variables, native.offsets, strict=True))
    domains = {(draft.domains[variable], offset) for variable, offset in terms}
    if any(domain.size > len(terms) for domain, _ in domains):
        return None
    values = Domain.of([value + offset for domain, offset in domains for value in domain])
    if values.size != len(terms):
        return None
    form = Form({}, sum(native.offsets) - sum(values))
    for variable in native.variables:
        form.add_term(1, variable)
    return draft.builder.folded(form)


@final
class _Index:
    """Equations whose weights are 1 or -1, by their variables."""

    def __init__(self, forms: list[Form]) -> None:
        self.forms = forms
        self.places: dict[int, list[int]] = {}
        for number, form in enumerate(forms):
            for variable, weight in form.weights.items():
                self.places.setdefault(variable, []).append(2 * number + int(weight > 0))

    def overlaps(self, form: Form) -> dict[int, int]:
        """How many of the form's terms each move would cancel."""
        counts: dict[int, int] = {}
        for variable, weight in form.weights.items():
            if (moves := self.places.get(variable)) is not None:
                for move in moves:
                    move ^= int(weight < 0)  # noqa: PLW2901
                    counts[move] = counts.get(move, 0) + 1
        return counts

    def has_part_of(self, form: Form) -> bool:
        """Whether one of its equations is contained in the form."""
        return any(count == self.length(move) for move, count in self.overlaps(form).items())

    def length(self, move: int) -> int:
        return len(self.forms[move >> 1].weights)

    def moved(self, form: Form, move: int) -> Form:
        """A *move* is twice an equation's place; plus 1 if it is subtracted, and not added."""
        other, sign = self.forms[move >> 1], -1 if move & 1 else 1
        result = Form(form.weights.copy(), form.constant + sign * other.constant)
        for variable, weight in other.weights.items():
            if total := result.weights.pop(variable, 0) + sign * weight:
                result.weights[variable] = total
        return result


@final
class _Derivation:
    """A best-first search among the equations that follow."""

    def __init__(self, draft: Draft, sums: list[Form], regions: list[Form]) -> None:
        self.draft, self.unequal = draft, Unequal(draft)
        self.sums, self.regions = _Index(sums), _Index(regions)
        self.seen = {_key(form) for form in sums + regions}
        self.found: list[Form] = []
        self.costs: list[int] = []
        self.queue: list[tuple[int, int]] = []

    def best(self) -> list[Form]:
        regions = self.regions
        for region in regions.forms:
            self._offer(self._shortened(region))
            self._offer(self._covered(region))
        self._join_extremes()
        for _ in range(_EXPANDED_FOR_A_REGION * len(regions.forms)):
            if self.queue:
                form = self.found[heapq.heappop(self.queue)[1]]
                for move, overlap in regions.overlaps(form).items():
                    if overlap > 1:
                        self._offer(self._shortened(regions.moved(form, move)))
        ranked = sorted([(cost, at) for at, cost in enumerate(self.costs) if cost <= _MOST_COST])
        return [self.found[at] for _, at in ranked[: len(regions.forms) + 3]]

    def _shortened(self, form: Form) -> Form:
        while True:
            best, most = -1, 0
            for move, overlap in self.sums.overlaps(form).items():
                if (gain := 2 * overlap - self.sums.length(move)) > most:
                    best, most = move, gain
            self.draft.spend(len(form.weights))
            if best < 0:
                return form
            form = self.sums.moved(form, best)

    def _covered(self, form: Form) -> Form:
        """Less every sum that meets it, which may leave a long sum with an extreme total."""
        for move in self.sums.overlaps(form):
            if _is_plain(rest := self.sums.moved(form, move)):
                form = rest
        return form

    def _join_extremes(self) -> None:
        """Two low sums in one region cannot both have its low values."""
        extremes: list[tuple[int, int]] = []
        for place, form in enumerate(self.sums.forms):
            below, above = self._slacks(form)
            if max(below, above) > _LOPSIDED * min(below, above):
                extremes.append((min(below, above), 2 * place + int(above < below)))
        extremes = sorted(extremes)[:_MOST_JOINED]
        for at, (slack, first) in enumerate(extremes):
            form, least = self.sums.moved(Form({}), first), slack
            for other, move in extremes[at + 1 :]:
                joined = self.sums.moved(form, move)
                if _is_plain(joined) and (left := self._slacks(joined)[0]) < max(least, other):
                    form, least = joined, left
            self._offer(form)

    def _offer(self, form: Form) -> None:
        if form.weights and (key := _key(form)) not in self.seen:
            self.seen.add(key)
            if len(form.weights) == 1 or (_is_plain(form) and not self.regions.has_part_of(form)):
                slack, room = sorted(self._slacks(form))
                cost = slack + 3 * len(form.weights)
                if room > _LOPSIDED * slack:
                    cost = min(cost, 3 * slack + 8)
                heapq.heappush(self.queue, (cost, len(self.found)))
                self.found.append(form)
                self.costs.append(cost)

    def _slacks(self, form: Form) -> tuple[int, int]:
        """Roughly how far its total is from the least that it could be, and from the greatest."""
        least = most = form.constant
        cliques: list[list[int]] = []
        for variable, weight in form.weights.items():
            domain, neighbours = self.draft.domains[variable], self.unequal.neighbours(variable)
            for clique in cliques:
                if form.weights[clique[0]] == weight and neighbours.issuperset(clique):
                    break
            else:
                cliques.append(clique := [])
            lo, hi = domain.lo + len(clique), domain.hi - len(clique)
            clique.append(variable)
            least += lo if weight > 0 else -hi
            most += hi if weight > 0 else -lo
        return -least, most


def _key(form: Form) -> frozenset[int]:
    """The same for an equation and its negation."""
    is_positive = form.weights[min(form.weights)] > 0
    return frozenset([v if (w > 0) == is_positive else ~v for v, w in form.weights.items()])
