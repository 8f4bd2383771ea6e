"""Tells a derivation what the engine infers, in the proof's own views.

A *step* here is the number of a primitive or of a step, with a sign that says how to cite it. A
nogood or an inequality is positive, as the checker can work out what it implies. Any other rule
is negative, and is cited with the literal that follows from it.

With a proof asked for, the engine logs the inferences that conflict analysis resolves, and those
that it makes at the root. Where the checker's rule needs a hint, such as the members of a Hall set,
the propagator puts that in its reason with `store.hint`.

Whatever is posted is justified too, by `justification.py`: the engine's own Booleans are defined,
and each clause is derived from its primitive. A row of the linear program is proved only when it is
first used. The search does without whatever the checker cannot follow, so it is not the same as
without a proof.
"""

from __future__ import annotations

from typing import Final, TypeAlias, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import FALSE, TRUE
from ...proofs import derivation as steps
from ...proofs.derivation import INFERENCE, NUMBERS, PAIRS, Derivation
from .sorting import sort_descending
from .store import EVENT, HINT, HUGE, NOTE, VIEW, Propagator, Recorder, Store, doubled

#: The inferences of a step, each as the proof format has it.
Chain: TypeAlias = list[list[int]]
#: In a chain, it stands for the opposite of the inequality that is being proved.
OPPOSITE: Final = -1


def violated(rule: int, hints: list[int]) -> list[int]:
    """The inference that a rule cannot hold."""
    return [rule, FALSE, 1, *hints] if hints else [rule]


@final
class ProofLog(Recorder):
    def __init__(self, derivation: Derivation, variables: int) -> None:
        self.derivation = derivation
        #: The proof's name for each view. Those of the lowered model are their own.
        self.names = vec[i64](range(2 * variables + 2))
        # The inferences behind the next nogood, in no order; and each one's time and place.
        self.words = vec[i64]([0] * 64)
        self.end: i64 = 0
        self.order = vec[i64]([0] * 64)
        self.used: i64 = 0
        self.needed = vec[i64]()  # In a trace, the bound that is needed of each event.
        # Facts that one run of an inequality gives are a single step.
        self.last_step: i64 = 0
        self.last_heard: i64 = 0
        self.last_fact: i64 = 0

    def name(self, view: i64, name: i64) -> None:
        while len(self.names) <= view | 1:
            self.names = append(self.names, -1)
        self.names[view], self.names[view ^ 1] = name, name ^ 1

    def at_the_root(
        self, store: Store, cause: Propagator, view: i64, bound: i64, note: i64
    ) -> None:
        step, subject = cause.step_for(note), self.names[view]
        if bound > store.hi(view):
            subject = FALSE
        if not step:  # That the cost is below the best is the claim's own assumption.
            self.last_step = 0
            if subject == FALSE:
                self.fact(FALSE, [[int(view) >> 1]])
        elif self._continues(store, step) and subject != FALSE:
            self.last_fact = self.derivation.begin(steps.ALSO, subject)
        else:
            start, begin, work = store.top, self.end, store.work
            if step < 0:
                cause.explain(store, view, bound, note, store.now)
            self._encode(store, step, view, bound, start)
            store.top, store.work = start, work
            self.last_step, self.last_heard = step, store.watchers_heard
            self.last_fact = self.derivation.begin(steps.FACT, subject)
            self.derivation.put_words(self.words, begin, self.end)
            self.end = begin

    def _continues(self, store: Store, step: i64) -> bool:
        is_latest = self.last_fact == self.derivation.first + len(self.derivation.heads) - 1
        return is_latest and 0 < step == self.last_step and store.watchers_heard == self.last_heard

    def use(self, store: Store, time: i64, bound: i64, start: i64) -> None:
        """The next nogood rests on this event, whose reason is on the stack from `start`."""
        self._place_at(time)
        step = store.cause_at(time).step_for(store.trail[time + NOTE])
        self._encode(store, step, store.trail[time + VIEW], bound, start)

    def use_conflict(self, store: Store, start: i64) -> None:
        conflict = store.conflict
        self._place_at(store.now)
        step = conflict.cause.step_for(conflict.note)
        self._encode(store, step, conflict.view, conflict.bound, start)

    def _place_at(self, time: i64) -> None:
        if self.used == len(self.order):
            self.order = doubled(self.order)
        self.order[self.used] = time // EVENT << 30 | self.end
        self.used += 1

    def _encode(self, store: Store, step: i64, view: i64, bound: i64, start: i64) -> None:
        while self.end + 4 + store.top - start > len(self.words):
            self.words = doubled(self.words)
        words, begin = self.words, self.end
        if step > 0:
            words[begin + 1] = step
            self.end += 2
        else:
            words[begin + 1], words[begin + 2], words[begin + 3] = -step, self.names[view], bound
            self.end += 4
            for at in range(start, store.top, 2):
                if store.reasons[at] == TRUE and store.reasons[at + 1] < HINT >> 2:
                    words[self.end] = store.reasons[at + 1] - HINT
                    self.end += 1
        words[begin] = (self.end - begin - 1) << 2 | INFERENCE

    def learnt(self, literals: vec[i64], end: i64) -> i64:
        """The nogood of these pairs, from the inferences that have been used."""
        derivation, words = self.derivation, self.words
        number = derivation.begin(steps.NOGOOD, 0)
        derivation.put(end << 2 | PAIRS)
        for at in range(0, end, 2):
            derivation.put(self.names[literals[at]])
            derivation.put(literals[at + 1])
        sort_descending(self.order, self.used)  # As analysis goes back in time, it nearly is.
        for at in range(self.used - 1, -1, -1):
            begin = self.order[at] & ((1 << 30) - 1)
            derivation.put_words(words, begin, begin + 1 + (words[begin] >> 2))
        self.used = self.end = 0
        return number

    def traced(self, store: Store, start: i64, decisions: list[int], last: i64) -> i64:
        """The nogood of the decisions, from which follow the literals on the stack from `start`.

        Those contradict the step `last`, or else one of the decisions.
        """
        work = store.work  # Search shares out its time by this, and must do the same as ever.
        while len(self.needed) <= store.now // EVENT:
            self.needed = append(self.needed, -HUGE)
        if last:
            self._place_at(store.now)
            self._encode(store, last, FALSE, 1, store.top)
        self._need(store, start)
        for place in range(store.now // EVENT - 1, -1, -1):
            time, bound = place * EVENT, self.needed[place]
            self.needed[place] = -HUGE
            if bound > -HUGE and store.cause_at(time) is not store.decision:
                store.explain_event(time, bound)
                self.use(store, time, bound, start)
                self._need(store, start)
        store.work = work
        return self.learnt(vec[i64](decisions), len(decisions))

    def _need(self, store: Store, start: i64) -> None:
        """Take the literals off the stack, and mark the events that made them true."""
        for at in range(start, store.top, 2):
            view, bound = store.reasons[at], store.reasons[at + 1]
            if bound > store.root[view]:
                place = store.time_of(view, bound) // EVENT
                self.needed[place] = max(self.needed[place], bound)
        store.top = start

    def traced_conflict(self, store: Store, decisions: list[int]) -> i64:
        conflict, start = store.conflict, store.top
        store.explain(conflict.cause, conflict.view, conflict.bound, conflict.note, store.now)
        self.use_conflict(store, start)
        store.because(conflict.view ^ 1, 2 - conflict.bound)
        return self.traced(store, start, decisions, 0)

    def solution(self, values: list[int]) -> int:
        """The nogood that sets it aside."""
        self.derivation.count += 1
        number = self.derivation.begin(steps.SOLUTION, 0)
        self.derivation.put_group(NUMBERS, values)
        return number

    def nogood(self, literals: list[int], chain: Chain) -> int:
        return self._step(steps.NOGOOD, 0, [self._named(literals)], None, chain)

    def fact(self, view: int, chain: Chain) -> None:
        """The chain raises the view's bound for good."""
        self._step(steps.FACT, self.names[view], [], None, chain)

    def implied(
        self, condition: int, views: list[int], weights: list[int], bound: int, chain: Chain
    ) -> int:
        """If the condition holds, `sum(weight * view) <= bound`."""
        groups = [self._named([condition, 1]), self._terms(views, weights)]
        return self._step(steps.IMPLIED, 0, groups, bound, chain)

    def sum(self, multiples: Chain) -> int:
        """Each is an inequality, and its multiplier."""
        return self._step(steps.SUM, 0, [], None, multiples)

    def define(self, kind: int, view: int, views: list[int], weights: list[int], bound: int) -> int:
        """The view is a new BOOLEAN or TOTAL. Returns the first of its two inequalities."""
        self.name(view, self.derivation.new_view())
        number = self._step(kind, self.names[view], [self._terms(views, weights)], bound, [])
        self._step(steps.CONVERSE, 0, [], None, [[number]])
        return number

    def once(self, rule: int, booleans: list[int], terms: list[int], value: int) -> int:
        return self._step(steps.ONCE, 0, [self._terms(booleans, terms)], value, [[rule]])

    def disjunctive(self, groups: list[list[int]], cited: list[int]) -> int:
        pairs = [self._terms(group, [1] * len(group)) for group in groups]
        return self._step(steps.DISJUNCTIVE, 0, pairs, None, [[each, 1] for each in cited])

    def hole(self, name: int, lo: int, hi: int, chain: Chain) -> None:
        """The variable, given by its view in the proof, has none of these values."""
        self._step(steps.HOLE, name, [[name, lo, name ^ 1, 1 - hi]], None, chain)

    def link(self, boolean: int, name: int, value: int, chain: Chain | None) -> None:
        """The Boolean stands for that value of the variable. With no chain, it is new."""
        if chain is None:
            self.name(boolean, self.derivation.new_view())
            self._step(steps.VALUE, self.names[boolean], [[name, value]], None, [])
        else:
            self._step(steps.LINK, name, [[self.names[boolean], 1, name, value]], None, chain)
        self.derivation.meanings.setdefault(self.names[boolean] >> 1, []).append(name >> 1)

    def _step(
        self, kind: i64, subject: i64, pairs: list[list[int]], number: int | None, chain: Chain
    ) -> int:
        derivation = self.derivation
        own = derivation.begin(kind, subject)
        for group in pairs:
            derivation.put_group(PAIRS, group)
        if number is not None:
            derivation.put_group(NUMBERS, [number])
        for inference in chain:
            derivation.put(len(inference) << 2 | INFERENCE)
            for place, word in enumerate(inference):
                if place == 1 and len(inference) > 2:
                    derivation.put(self.names[word])
                else:
                    derivation.put(own if place == 0 and word == OPPOSITE else word)
        return own

    def _named(self, pairs: list[int]) -> list[int]:
        return [each if at & 1 else int(self.names[each]) for at, each in enumerate(pairs)]

    def _terms(self, views: list[int], weights: list[int]) -> list[int]:
        return self._named([each for at, view in enumerate(views) for each in (view, weights[at])])
