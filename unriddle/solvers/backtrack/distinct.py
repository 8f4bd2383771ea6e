"""Propagators for all-different, on terms of the form `variable + offset`."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.difference import AllDifferent
from ...lowering.builder import Infeasible
from ...lowering.flat import Native
from ...lowering.posters import Poster
from .bits import WORD, population
from .network import Network
from .store import ON_CHANGE, ON_FIX, Cell, Propagator, Store, Var

_NODES_BEFORE_OVERLAPS: Final = 2000  # A shorter search would not repay the time to find them.
_MOST_NEIGHBOURS: Final = 32


@final
class _Term:
    def __init__(self, var: Var, offset: i64, origin: i64) -> None:
        self.var = var
        self.offset = offset
        self.shift = var.base + offset - origin  # From the variable's bits to the constraint's.


class Distinct(Propagator):
    """Removes each fixed term's value from the rest. The open terms are kept at the front."""

    def __init__(self, variables: list[Var], offsets: list[int], origin: i64) -> None:
        super().__init__(variables, ON_FIX)
        self.terms = vec[_Term]([_Term(var, offsets[i], origin) for i, var in enumerate(variables)])
        self.open = Cell(len(variables))
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        terms = self.terms
        count = self.open.value
        place: i64 = 0
        while place < count:
            term = terms[place]
            place += 1
            if term.var.size == 1:
                count -= 1
                terms[place - 1] = terms[count]
                terms[count] = term
                taken = term.var.lo + term.offset
                store.spend(count)
                for other in range(count):
                    var = terms[other].var
                    if not store.remove(var, taken - terms[other].offset):
                        return False
                    if other < place and var.size == 1:
                        place = other + 1
                place -= 1
        store.write(self.open, count)
        return count > 1 or store.retire(self)

    def residue(self, key: list[int]) -> None:
        """The fixed values are gone from the domains already."""


@final
class PackedDistinct(Distinct):
    """The same, a word at a time, where all the values fit in one."""

    def propagate(self, store: Store) -> bool:
        terms = self.terms
        count = self.open.value
        again = True
        while again:
            again = False
            taken: i64 = 0
            place: i64 = 0
            while place < count:
                if terms[place].var.size > 1:
                    place += 1
                    continue
                term = terms[place]
                value = term.var.bits << term.shift
                if taken & value:
                    return False
                taken |= value
                count -= 1
                terms[place] = terms[count]
                terms[count] = term
            for place in range(count):
                clash = taken >> terms[place].shift
                if terms[place].var.bits & clash:
                    var = terms[place].var
                    if not store.keep(var, ~clash):
                        return False
                    again = again or var.size == 1
        store.write(self.open, count)
        return count > 1 or store.retire(self)


@final
class _Overlap:
    """The terms of two all-differents, but for the several that they share."""

    def __init__(self, own: list[_Term], other: list[_Term]) -> None:
        self.own, self.other = vec[_Term](own), vec[_Term](other)

    def propagate(self, store: Store, needed: i64) -> bool:
        """A needed value that only a shared term can take is lost to the other's terms."""
        for term in self.own:
            needed &= ~(term.var.bits << term.shift)
        if needed:
            for term in self.other:
                if not store.keep(term.var, ~(needed >> term.shift)):
                    return False
        return True


def _overlaps(own: Distinct) -> list[_Overlap]:
    """With all-differents that are no shorter: the others cost more than they pruned."""
    shifts = {term.var: term.shift for term in own.terms}
    near = [x for var in shifts for x in list(var.on_fix[:_MOST_NEIGHBOURS]) if x is not own]
    found: list[_Overlap] = []
    for other, times in Counter(near).items():
        if times > 1 and isinstance(other, PackedDistinct) and other.arity >= own.arity:
            # A bit must stand for one value of the variable in both.
            shared = {(x.var, x.shift) for x in other.terms if shifts.get(x.var) == x.shift}
            if len(shared) > 1 and len(found) < own.arity:
                found.append(_Overlap(_but_for(own, shared), _but_for(other, shared)))
    return found


def _but_for(distinct: Distinct, shared: set[tuple[Var, i64]]) -> list[_Term]:
    return [term for term in distinct.terms if (term.var, term.shift) not in shared]


@final
class Pigeonholes(Propagator):
    """Fails if the open terms outnumber their values. If they match, each value needs a term.

    Once a search has proved hard, it also reasons where another all-different overlaps its own.
    """

    def __init__(self, variables: list[Var], distinct: Distinct) -> None:
        super().__init__(variables, ON_CHANGE)
        self.distinct = distinct
        self.costly = True
        self.overlaps = vec[_Overlap]()
        self.knows_overlaps = False

    def propagate(self, store: Store) -> bool:
        terms = self.distinct.terms
        count = self.distinct.open.value
        if count < 3:
            return store.retire(self)
        once: i64 = 0
        twice: i64 = 0
        for place in range(count):
            bits = terms[place].var.bits << terms[place].shift
            twice |= once & bits
            once |= bits
        values = population(once)
        if values != count:
            return values > count
        if once == twice:
            return store.nodes < _NODES_BEFORE_OVERLAPS or self._propagate_overlaps(store, once)
        for place in range(count):
            term = terms[place]
            own = term.var.bits & ((once & ~twice) >> term.shift)
            if own and (own & (own - 1) or not store.keep(term.var, own)):
                return False
        return True

    def _propagate_overlaps(self, store: Store, needed: i64) -> bool:
        if not self.knows_overlaps:
            self.knows_overlaps, self.overlaps = True, vec[_Overlap](_overlaps(self.distinct))
        for overlap in self.overlaps:
            if not overlap.propagate(store, needed):
                return False
        return True

    def residue(self, key: list[int]) -> None:
        """It depends on the domains alone."""


def _all_different(network: Network, native: Native) -> None:
    store, variables, offsets = network.store, network.each(native.variables), native.offsets
    lo = min([int(var.base) + offsets[i] for i, var in enumerate(variables)])
    end = max([int(var.base + var.span) + offsets[i] for i, var in enumerate(variables)])
    if end - lo > WORD:
        store.add(Distinct(variables, offsets, lo))
    else:
        distinct = PackedDistinct(variables, offsets, lo)
        store.add(distinct)
        union = 0
        for term in distinct.terms:
            union |= int(term.var.bits << term.shift)
        if population(union) <= len(variables) + 1:
            store.add(Pigeonholes(variables, distinct))
    terms = {(int(var.index), offsets[i]) for i, var in enumerate(variables)}
    if len(variables) > min(end - lo, len(terms)):
        raise Infeasible


POSTERS: Final = {AllDifferent: Poster(_all_different, offsets=True)}
