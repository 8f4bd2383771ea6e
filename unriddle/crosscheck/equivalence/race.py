"""Gives ever longer turns to each way of comparing two models, since none suits every pair."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from ...core.evaluator import Program
from ...core.expressions import Expr
from ...core.walks import scope
from ...runtime.clock import Clock, progress_replaced_by
from ...runtime.errors import Declined, Interrupted, LimitReached, WrongAnswer
from ...search.verified import Assignment
from .inclusion import Inclusion
from .links import Translation
from .searcher import Searcher, turn

_FIRST_TURN = 0.1
_GROWTH = 3
_MOST_VALUES_LISTED = 10_000_000


class Witness(NamedTuple):
    """A solution of the translation's source, which its target lacks."""

    translation: Translation
    values: Assignment


class Method(NamedTuple):
    """`key` tells it from the others, and `share` is the length of its turns."""

    key: Hashable
    run: Callable[[Clock], Witness | None]
    share: int = 1


class Race:
    """For models with no objective."""

    def __init__(self, forth: Translation, back: Translation, search: Searcher, clock: Clock):
        self.forth, self.back, self.search, self.clock = forth, back, search, clock
        #: For each way round, the attempts to show that it has no witness. Any one will do.
        self._inclusions = {each: self._attempts_at(each) for each in (forth, back)}
        self._listed: dict[Translation, dict[tuple[Any, ...], Assignment]] = {}
        self._counts: dict[Translation, int] = {}
        #: The methods that have done all they can, each with whatever stood in its way.
        self._spent: dict[Hashable, Exception | None] = {}

    def witness(self) -> Witness | None:
        """None if they have the same solutions."""
        seconds = _FIRST_TURN
        with progress_replaced_by(lambda: "comparing"):
            while self._in_doubt():
                if all(method.key in self._spent for method in self._methods()):
                    raise next(filter(None, self._spent.values()))
                for method in self._methods():
                    if method.key not in self._spent and (found := self._turn(method, seconds)):
                        return found
                seconds *= _GROWTH
        return None

    def _attempts_at(self, translation: Translation) -> list[Inclusion]:
        """Two copies of one model are alike in their hidden variables too, so that is tried."""
        guess = translation.with_namesakes()
        found = [Inclusion(guess, self.search, self.clock)] if guess else []
        if all(each.claims for each in found):
            found.append(Inclusion(translation, self.search, self.clock))
        return found

    def _in_doubt(self) -> list[Translation]:
        return [each for each, tries in self._inclusions.items() if all(x.claims for x in tries)]

    def _methods(self) -> Iterator[Method]:
        """The quickest first. Each is still of use when its turn comes."""
        yield from self._on_claims(Inclusion.by_counting, share=5)  # It cannot resume for free.
        yield from self._on_claims(Inclusion.nearby)
        yield from self._on_claims(Inclusion.together)
        if self._in_doubt():
            yield Method("listing", self._listing, share=3)
        yield from self._on_claims(Inclusion.one_by_one)
        links = self.forth.links + self.back.links
        if len(self._in_doubt()) == 1 and not any(link.term.args for link in links):
            yield Method("counting", self._counting)

    def _on_claims(
        self, way: Callable[[Inclusion, Clock], Assignment | None], share: int = 1
    ) -> Iterator[Method]:
        def run(translation: Translation, inclusion: Inclusion, clock: Clock) -> Witness | None:
            if (values := way(inclusion, clock)) is None:
                return None
            if inclusion.translation is translation:
                return Witness(translation, values)
            self._inclusions[translation].remove(inclusion)  # Its guess was wrong.
            return None

        for each in self._in_doubt():
            for inclusion in list(self._inclusions[each]):
                if each in self._in_doubt():
                    yield Method((inclusion, way), partial(run, each, inclusion), share)

    def _turn(self, method: Method, seconds: float) -> Witness | None:
        try:
            with turn(self.clock, seconds * method.share) as clock:
                witness = method.run(clock)
                self._spent[method.key] = None
                return witness
        except (Declined, LimitReached) as obstacle:
            if isinstance(obstacle, Interrupted) or not self.clock.remaining:
                raise
            self._spent[method.key] = obstacle
        return None

    def _listing(self, clock: Clock) -> Witness | None:
        links = self.forth.links
        mine = self._list(self.forth, [link.value for link in links], clock)
        theirs = self._list(self.back, [link.term for link in links], clock)
        for translation, own, other in (self.forth, mine, theirs), (self.back, theirs, mine):
            for key, values in own.items():
                if key not in other:
                    if self.search.counterpart(translation, values, clock) is not None:
                        raise WrongAnswer("a listing of solutions left one out", values)
                    return Witness(translation, values)
        self._inclusions.clear()
        return None

    def _list(
        self, side: Translation, terms: list[Expr], clock: Clock
    ) -> dict[tuple[Any, ...], Assignment]:
        if side not in self._listed:
            model = side.source
            found, program = {}, Program(terms, model.variables)
            with closing(self.search(model, clock, scope(*terms)).listing()) as listing:
                for values in listing:
                    found[tuple(program.evaluate(values))] = values
                    if len(found) * (len(terms) + len(values) + 20) > _MOST_VALUES_LISTED:
                        raise LimitReached("there are too many solutions to list")
            self._listed[side] = found
        return self._listed[side]

    def _counting(self, clock: Clock) -> None:
        """If one has all of the other's solutions, and no more in number, they are the same."""
        for each in self.forth, self.back:
            if each not in self._counts:
                over = scope(*(link.term for link in each.links))
                self._counts[each] = self.search(each.target, clock, over).count()
        if self._counts[self.forth] == self._counts[self.back]:
            self._inclusions.clear()
