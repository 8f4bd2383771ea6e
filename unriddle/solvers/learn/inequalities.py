"""Propagators for `sum(weight * view) <= bound`, which holds whenever a condition does."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.flat import Primitive
from ...lowering.views import FALSE, TRUE, mirrored
from .network import Network
from .proof_log import OPPOSITE, Chain, ProofLog
from .store import CHEAP, NOTE, PREVIOUS, VIEW, Propagator, Store, Watcher

_CONDITION: Final = -1
_MANY_TERMS: Final = 12
_FEW_BOOLEANS: Final = 4
_STEPS_BETWEEN_SEARCHES_FOR_A_CYCLE: Final = 4


# A term of a sum is a run of its `terms`: a view, and then these.
WEIGHT: Final = 1
_SPAN: Final = 2  # The most by which it can rise.
TERM: Final = 3  # Their length.


@final
class Sum(Propagator):
    """Its `state` is the slack: the bound, less the least that the sum can be."""

    def __init__(self, terms: list[tuple[int, int, int]], bound: i64, condition: i64) -> None:
        """Each term is a span, a view and a weight. The widest comes first."""
        super().__init__(CHEAP)
        self.terms = vec[i64]()
        for span, view, weight in terms:
            self.terms = append(append(append(self.terms, view), weight), span)
        self.bound = bound
        self.condition = condition
        self.threshold = terms[0][0]
        self.verbose = len(terms) > _MANY_TERMS
        self.may_stall = True

    def propagate(self, store: Store) -> bool:
        slack, lo, terms = self.state, store.lo, self.terms
        if slack < 0:
            return store.infer(self.condition ^ 1, 1, self, _CONDITION)
        if lo[self.condition] < 1:
            return True
        place: i64 = 0
        while place < len(terms) and terms[place + _SPAN] > slack:
            view, weight = terms[place], terms[place + WEIGHT]
            if weight * (1 - lo[view ^ 1] - lo[view]) > slack:
                rise = 0 if weight > slack else slack if weight == 1 else slack // weight
                if not store.infer(view ^ 1, 1 - lo[view] - rise, self, place):
                    return False
            place += TERM
        store.work += place // (4 * TERM)
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        """The terms overshoot by `spare` more than they must, so their bounds can be weakened."""
        spare, terms = -self.bound - 1, self.terms
        if note != _CONDITION:
            spare += terms[note + WEIGHT] * (2 - bound)
            store.because(self.condition, 1)
        start, root = store.top, store.root
        for place in range(len(terms) - TERM, -1, -TERM):
            if place != note:
                each = terms[place]
                least = store.lo_at(each, time)
                spare += terms[place + WEIGHT] * least
                if least > root[each]:
                    store.because(place, least)
        store.work += len(terms) // (4 * TERM)
        reasons, end = store.reasons, store.top
        store.top = start
        last_wide: i64 = -1
        last_weight: i64 = 1
        for at in range(start, end, 2):
            each, weight = terms[reasons[at]], terms[reasons[at] + WEIGHT]
            least = reasons[at + 1]
            if weight * (least - root[each]) <= spare:
                spare -= weight * (least - root[each])
            else:
                if weight <= spare:
                    last_wide, last_weight = store.top, weight
                store.because(each, least)
        if last_wide >= 0:
            reasons[last_wide + 1] -= spare // last_weight


@final
class Difference(Propagator):
    """`x + y <= bound`. Precedences are of this kind, and are too cheap to be worth queueing."""

    def __init__(self, x: i64, y: i64, bound: i64, condition: i64) -> None:
        super().__init__(CHEAP)
        self.x = x
        self.y = y
        self.bound = bound
        self.condition = condition
        self.may_stall = self.at_once = True

    def notify(self, store: Store, view: i64) -> bool:
        return self.propagate(store)

    def propagate(self, store: Store) -> bool:
        x, y = store.lo[self.x], store.lo[self.y]
        if x + y > self.bound:
            return store.infer(self.condition ^ 1, 1, self, _CONDITION)
        if store.lo[self.condition] < 1:
            return True
        x, y = x + 1 - self.bound, y + 1 - self.bound
        if x > store.lo[self.y ^ 1] and not self._push(store, self.y ^ 1, x, self.x):
            return False
        return y <= store.lo[self.x ^ 1] or self._push(store, self.x ^ 1, y, self.y)

    def _push(self, store: Store, view: i64, bound: i64, source: i64) -> bool:
        time = store.now
        if not store.infer(view, bound, self, source):
            return False
        steps = store.steps[view] if store.now > time else 0
        if steps and not steps % _STEPS_BETWEEN_SEARCHES_FOR_A_CYCLE:
            return _break_cycle(store, time)
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        if note != _CONDITION:
            store.because(self.condition, 1)
            store.because(note, bound + self.bound - 1)
            return
        x, y = store.lo_at(self.x, time), store.lo_at(self.y, time)
        spare = x + y - self.bound - 1
        if y - store.root[self.y] <= spare:
            x, y = self.bound + 1 - store.root[self.y], store.root[self.y]
        elif x - store.root[self.x] <= spare:
            x, y = store.root[self.x], self.bound + 1 - store.root[self.x]
        else:
            x, y = x - (spare >> 1), y - spare + (spare >> 1)
        store.because(self.x, x)
        store.because(self.y, y)


@final
class _Differences(Watcher):
    """Those that one view is in, side by side. It runs only the few that have something to do."""

    def __init__(self) -> None:
        self.rows = vec[i64]()  # For each: the other view, the bound, the condition, the number.

    def notify(self, store: Store, view: i64) -> bool:
        lo, rows = store.lo, self.rows
        store.work += len(rows) >> 3
        for at in range(0, len(rows), 4):
            other, room, condition = rows[at], rows[at + 1] - lo[view], rows[at + 2]
            if lo[condition ^ 1] < 1:
                if (1 - lo[other ^ 1] if lo[condition] > 0 else lo[other]) > room:
                    if not store.propagators[rows[at + 3]].propagate(store):
                        return False
        return True


def _post_difference(network: Network, x: int, y: int, bound: int, condition: int) -> None:
    difference = Difference(x, y, bound, condition)
    network.add(difference, [condition])
    for view, other in [(x, y), (y, x)]:
        if not isinstance(watcher := network.shared.get(view), _Differences):
            network.shared[view] = watcher = _Differences()
            network.store.watch(view, watcher)
        rows = append(append(watcher.rows, other), bound)
        watcher.rows = append(append(rows, condition), difference.number)


def _break_cycle(store: Store, time: i64) -> bool:
    """A conflict, if differences have led from a view's bound to a higher one on the same view."""
    view, start = store.trail[time + VIEW], store.top
    gain: i64 = 0
    sources: list[Primitive] = []
    multiples: Chain = []
    while time >= store.level_began:
        cause, source = store.cause_at(time), store.trail[time + NOTE]
        if not isinstance(cause, Difference) or source == _CONDITION:
            break
        store.because(cause.condition, 1)
        store.work += 1
        gain += 1 - cause.bound
        sources += cause.sources or []
        multiples += [[cause.step, 1]] if cause.step else []
        if source == view and gain > 0:
            cycle = Propagator(CHEAP)
            cycle.sources = sources
            if isinstance(store.recorder, ProofLog):
                cycle.step = store.recorder.sum(multiples)
            return store.conclude(FALSE, 1, cycle, start)
        later, time = time, store.last_event[source]
        while time >= later:
            time = store.trail[time + PREVIOUS]
    store.top = start
    return True


@final
class AtMostOne(Propagator):
    def __init__(self, booleans: list[int]) -> None:
        super().__init__(CHEAP)
        self.booleans = vec[i64](booleans)
        self.at_once = True

    def notify(self, store: Store, view: i64) -> bool:
        lo, chosen = store.lo, view
        for other in self.booleans:
            if lo[other ^ 1] < 1 and other != chosen:
                if not store.infer(other ^ 1, 1, self, chosen):
                    return False
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        store.because(note, 1)


def post_at_most_one(network: Network, booleans: list[int], step: int = 0) -> None:
    """A proof has it from that step, or else from the source."""
    if network.proof is not None:
        network.citing = step or network.proof.inequality(booleans, [1] * len(booleans), 1, TRUE)
    _post_at_most_one(network, booleans)
    network.citing = 0


def _post_at_most_one(network: Network, booleans: list[int]) -> None:
    store, distinct = network.store, dict[int, None]()
    for boolean in booleans:
        if boolean in distinct:
            network.clause([boolean ^ 1])
        distinct[boolean] = None
    possible = [boolean for boolean in distinct if store.hi(boolean) > 0]
    if sure := [boolean for boolean in possible if store.lo[boolean] > 0]:
        for other in possible:
            if other != sure[0]:
                network.clause([sure[0] ^ 1, other ^ 1])
    elif len(possible) > _FEW_BOOLEANS:
        network.add(AtMostOne(possible), possible)
    else:
        for place, boolean in enumerate(possible):
            for other in possible[:place]:
                network.clause([boolean ^ 1, other ^ 1])


def post_inequality(
    network: Network,
    views: list[int],
    weights: list[int],
    bound: int,
    condition: int,
    step: int = 0,
) -> int:
    """The weights are positive. Returns its step in the proof, which by default is the source's."""
    if network.proof is not None:
        network.citing = step = step or network.proof.inequality(views, weights, bound, condition)
    _post_cheapest_form(network, views, weights, bound, condition)
    network.citing = 0
    return step


def _post_cheapest_form(
    network: Network, views: list[int], weights: list[int], bound: int, condition: int
) -> None:
    store, declared = network.store, network.store.declared
    if store.hi(condition) < 1:
        return
    terms: list[tuple[int, int, int]] = []
    slack, total = bound, 0
    for place, view in enumerate(views):
        weight, least = weights[place], int(declared[view])
        slack -= weight * least
        if span := weight * (1 - int(declared[view ^ 1]) - least):
            terms.append((span, view, weight))
            total += span
        else:
            bound -= weight * least
    if total <= slack:
        return
    if slack < 0:
        network.clause([condition ^ 1])
        return
    terms.sort(key=_minus_span)
    span, view, weight = terms[0]
    if len(terms) == 1:
        store.because(condition, 1)
        store.because(view, bound // weight + 1)
        network.forbid()
    elif all([total - each[2] <= slack for each in terms]):  # Only the greatest values break it.
        store.because(condition, 1)
        for _, view, _ in terms:
            store.because(view, 1 - declared[view ^ 1])
        network.forbid()
    elif declared[condition] > 0 and _is_boolean(store, view) and total - span <= slack:
        rest = terms[1:]  # A Boolean with a weight this large is a condition in disguise.
        _post_cheapest_form(
            network, [t[1] for t in rest], [t[2] for t in rest], bound - weight, view
        )
    elif len(terms) == 2 and weight == terms[1][2]:
        other = terms[1][1]
        if network.proof is not None and weight > 1:  # A cycle of differences needs it rounded.
            chain = [[OPPOSITE, weight], [network.citing]]
            network.citing = network.proof.log.implied(
                condition, [view, other], [1, 1], bound // weight, chain
            )
        _post_difference(network, view, other, bound // weight, condition)
    elif (
        declared[condition] > 0
        and span <= slack < terms[-1][0] + terms[-2][0]
        and all([_is_boolean(store, each[1]) for each in terms])
    ):
        _post_at_most_one(network, [each[1] for each in terms])
    else:
        _post_sum(network, terms, bound, slack, condition)


def post_sum_at_the_root(network: Network, views: list[int], bound: int, step: int) -> None:
    """`sum(views) <= bound`, once search is under way. Propagation must have finished.

    It defines a variable of the search's own, so checking mode has nothing to hold it to.
    """
    store = network.store
    terms = [(int(store.hi(view)) - int(store.lo[view]), view, 1) for view in views]
    terms.sort(key=_minus_span)
    slack = bound - sum([int(store.lo[view]) for view in views])
    propagator = _post_sum(network, terms, bound, slack, TRUE)
    propagator.sources, propagator.step = None, step


def _post_sum(
    network: Network, terms: list[tuple[int, int, int]], bound: int, slack: int, condition: int
) -> Sum:
    propagator = Sum(terms, bound, condition)
    propagator.state = slack
    network.add(propagator, [condition])
    for _, view, weight in terms:
        network.store.subscribe(view, propagator, weight)
    return propagator


def post_reified(
    network: Network, views: list[int], weights: list[int], bound: int, literal: int
) -> None:
    """The literal is true exactly when the inequality holds."""
    post_inequality(network, views, weights, bound, literal, definition(network, literal))
    if literal != TRUE:
        opposite, step = sum(weights) - bound - 1, definition(network, literal ^ 1)
        post_inequality(network, mirrored(views), weights, opposite, literal ^ 1, step)


def definition(network: Network, literal: int) -> int:
    """The proof's step for what a new condition implies; 0 for any other literal."""
    return 0 if network.proof is None else network.proof.definitions.get(literal, 0)


def post_at_most(network: Network, x: int, y: int, condition: int = TRUE) -> None:
    """`x <= y`."""
    post_inequality(network, [x, y ^ 1], [1, 1], 1, condition)


def new_condition(network: Network, views: list[int], weights: list[int], bound: int) -> int:
    """A new Boolean, which the caller must make true exactly when the inequality holds."""
    literal = network.new_boolean()
    if network.check is not None:
        network.definitions[literal] = views, weights, bound
    if network.proof is not None:
        network.proof.define(literal, views, weights, bound)
    return literal


def _minus_span(term: tuple[int, int, int]) -> int:
    return -term[0]


def _is_boolean(store: Store, view: i64) -> bool:
    return store.declared[view] == 0 and store.declared[view ^ 1] == 0
