"""A lowered model's variables in a store, with a literal for each value that is asked about."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Final, TypeAlias, final

from mypy_extensions import i64

from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Flat, Linear, Lookup, Primitive, equations
from ...lowering.views import FALSE, TRUE, view_of
from ...proofs.derivation import TOTAL
from ...runtime.errors import Declined
from .clauses import Clauses
from .justification import Justifier
from .proof_log import Chain
from .store import Propagator, Store, Watcher

#: With about 100 bytes for each, this many literals in the model's clauses take 2 GB.
_MOST_LITERALS: Final = 20_000_000
_LITERALS_FOR_A_VARIABLE: Final = 4

# (x, y, sign, offset, source), where y == sign * x + offset.
_Alias: TypeAlias = tuple[int, int, int, int, Linear]


# Values with no bounds behind them, where only values matter, gain nothing on sudokus, and would
# hide activity from `dom_w_deg`.
@final
class Network:
    """Variables are numbered as the lowered model numbers them. Posting may raise Infeasible."""

    def __init__(
        self, domains: list[Domain], poll: Callable[[], None], multiples: bool = True
    ) -> None:
        """With `multiples`, and no proof, an index that is a multiple shares its literals."""
        self.multiples = multiples
        self.store = Store(poll)
        self.clauses = Clauses(self.store, len(domains))
        self.domains = domains.copy()
        #: The domains as the lowering left them.
        self.lowered: list[Domain] = []
        self.literals: i64 = 0
        #: The primitives that are being posted.
        self.sources: list[Primitive] = []
        #: Where x == scale * y + offset, x maps to (y, scale, offset), and they share literals.
        self.aliases: dict[int, tuple[int, int, int]] = {}
        self.value_literals: dict[int, dict[int, int]] = {}
        #: See `polarity`.
        self.one_way: dict[Linear, bool] = {}
        #: Whether the values' literals have been tied to the bounds.
        self.linked = False
        #: Watchers that several primitives add to, each under a key of its family's choosing.
        self.shared: dict[Hashable, Watcher] = {}
        #: In checking mode, it is given their clauses, as nogoods.
        self.check: Callable[[list[Primitive], list[list[tuple[int, int]]]], None] | None = None
        self.unchecked: list[list[tuple[int, int]]] = []
        #: Each auxiliary Boolean that is true exactly when `sum(weight * view) <= bound`.
        self.definitions: dict[int, tuple[list[int], list[int], int]] = {}
        self.proof: Justifier | None = None
        #: Unless it is 0, what is posted follows from this step of the proof, by its bounds alone.
        self.citing = 0

    def declare(self, flat: Flat, proof: Justifier | None) -> None:
        self.lowered, self.proof = flat.domains, proof
        if proof is not None:
            self.store.recorder = proof.log
            proof.start_network()
            for variable, domain in enumerate(self.domains):  # An earlier network has shown it.
                proof.narrow(view_of(variable), domain, [[variable + 1]])
        self._find_aliases(flat.primitives)
        if proof is None and self.multiples:
            self._find_multiples(flat.primitives)
        for domain in self.domains:
            self.store.spend(10)
            self.store.new_variable(domain.lo, domain.hi)
        self.clauses.make_room(self.store)
        for variable, domain in enumerate(self.domains):
            for place in range(1, len(domain.intervals)):
                view, below = view_of(variable), domain.intervals[place - 1][1]
                above = domain.intervals[place][0]
                self._forbid_all(view, [(view, below + 1), (view ^ 1, 2 - above)])
            if proof is not None and domain.lo == 0 and domain.hi == 1:
                if variable in self.aliases and self.resolved(variable)[0] == variable:
                    for value in range(2):
                        proof.link_aliases(view_of(variable) + 1 - value, view_of(variable), value)

    def begin(self, sources: list[Primitive]) -> None:
        """What is posted from here on follows from these primitives."""
        if self.check is not None and self.unchecked:
            self.check(self.sources, self.unchecked)
            self.unchecked = []
        self.sources = sources
        if self.proof is not None and sources:
            self.proof.begin(sources[0])

    def stated(self, source: Primitive) -> int:
        """The number of the first of the proof's primitives for it; 0 if there is no proof."""
        return 0 if self.proof is None else self.proof.primitives.places[source][0]

    def hint(self, first: int, second: int) -> None:
        """What is posted from here on is about these two of the source's operands."""
        if self.proof is not None:
            self.proof.hints = [first, second]

    def new_boolean(self) -> int:
        """The model's own variables must determine it, or solutions would be listed twice."""
        self.reserve(_LITERALS_FOR_A_VARIABLE)
        return self.new_integer(0, 1)

    def new_value(self, name: int, value: int) -> int:
        """A new Boolean, for a value of a variable that only the proof has."""
        boolean = self.new_boolean()
        if self.proof is not None:
            self.proof.link(boolean, name, value, None)
        return boolean

    def constant(self, value: int) -> int:
        view = self.new_integer(value, value)
        if self.proof is not None:
            self.proof.log.define(TOTAL, view, [], [], value)
        return view

    def new_integer(self, lo: int, hi: int) -> int:
        view = self.store.new_variable(lo, hi)
        self.clauses.make_room(self.store)
        return view

    def add(self, propagator: Propagator, watched: list[int]) -> None:
        propagator.sources = self.sources
        if self.proof is not None:
            propagator.step = self.citing or -self.proof.rule
        self.store.add(propagator)
        for view in watched:
            if propagator.at_once:
                self.store.watch(view, propagator)
            else:
                self.store.subscribe(view, propagator, 0)

    def clause(self, booleans: list[int], chain: Chain | None = None) -> int:
        for boolean in booleans:
            self.store.because(boolean ^ 1, 1)
        return self.forbid(chain)

    def forbid(self, chain: Chain | None = None) -> int:
        """Post that the literals listed with `store.because` do not all hold. Returns its step.

        A proof has the `chain` for that, if the source does not give it in one go.
        """
        if self.check is not None:
            self.unchecked.append(self.store.literals_since(0))
        step = -self.citing
        if self.proof is not None and not step:
            literals = [int(self.store.reasons[at]) for at in range(self.store.top)]
            step = self.proof.log.nogood(literals, chain) if chain else self.proof.clause(literals)
        self._forbid(step)
        return step

    def _forbid(self, step: int) -> None:
        self.reserve(self.store.top >> 1)
        if not self.clauses.forbid(self.store, 0, step):
            raise Infeasible

    def reserve(self, literals: i64) -> None:
        """Count the memory and the time that this many literals take."""
        self.literals += literals
        self.store.spend(8 * literals)
        if self.literals > _MOST_LITERALS:
            raise Declined(f"its clauses would have over {_MOST_LITERALS:,} literals")

    def is_large(self) -> bool:
        """Whether it has too many clauses to be given any that it can do without."""
        return self.literals > _MOST_LITERALS // 5

    def restrict(self, variable: int, values: Domain) -> None:
        """Rule out the variable's other values."""
        listed = self.has_values(variable)
        for lo, hi in (self.domains[variable] - values).intervals:
            self.store.because(view_of(variable), lo)
            self.store.because_at_most(view_of(variable), hi)
            self.forbid()
            for value in range(lo, hi + 1) if listed else range(0):
                self.clause([self.equals(variable, value) ^ 1])

    def has_values(self, variable: int) -> bool:
        """Whether at least half of its values have literals."""
        made = self.value_literals.get(self.resolved(variable)[0])
        size = self.domains[variable].size
        return size <= 2 or (made is not None and 2 * len(made) >= size)

    def values(self, variable: int) -> dict[int, int]:
        """The literal of each of its values."""
        return {value: self.equals(variable, value) for value in self.domains[variable]}

    def remaining(self, variable: int) -> Domain:
        """The values that the root has left to it."""
        root, view, domain = self.store.root, view_of(variable), self.domains[variable]
        self.store.spend(20)
        if root[view] > domain.lo or 1 - root[view ^ 1] < domain.hi:
            domain &= Domain.between(root[view], 1 - root[view ^ 1])
        made = self.value_literals.get(variable, {})
        gone = [value for value, literal in made.items() if root[literal ^ 1] > 0]
        return domain - Domain.of(gone) if gone else domain

    def takers(self, variables: list[int], offsets: list[int]) -> dict[int, list[int]]:
        """For each value, the literals that say that some `variable + offset` takes it."""
        takers: dict[int, list[int]] = {}
        for place, variable in enumerate(variables):
            for value, literal in self.values(variable).items():
                takers.setdefault(value + offsets[place], []).append(literal)
        return takers

    def existing(self, variable: int, value: int) -> int | None:
        """The literal for `variable == value`, if there is one."""
        rest = 0
        if (alias := self.aliases.get(variable)) is not None:
            variable, scale, offset = alias
            rest, value = (value - offset) % scale, (value - offset) // scale
        domain, made = self.domains[variable], self.value_literals.get(variable)
        if not rest and made is not None and (literal := made.get(value)) is not None:
            return literal
        if rest or value not in domain:
            return FALSE
        if domain.size == 1:
            return TRUE
        if domain.lo == 0 and domain.hi == 1:
            return view_of(variable) if value else view_of(variable) ^ 1
        return None

    def equals(self, variable: int, value: int, into: int | None = None) -> int:
        """The literal for `variable == value`. `into` is a Boolean that must mean just that."""
        if (literal := self.existing(variable, value)) is not None:
            if into is not None and into != literal:
                self.clause([into ^ 1, literal])
                self.clause([into, literal ^ 1])
            return literal
        literal, proof = self.new_boolean() if into is None else into, self.proof
        if proof is not None:
            proof.link(literal, view_of(variable), value, None if into is None else proof.chain())
        variable, scale, offset = self.resolved(variable)
        value, domain, view = (value - offset) // scale, self.domains[variable], view_of(variable)
        made = self.value_literals.setdefault(variable, {})
        made[value] = literal
        if domain.size == 2:
            made[other := domain.lo + domain.hi - value] = literal ^ 1
            if proof is not None:
                proof.link(literal ^ 1, view, other, [[variable + 1]])
        if domain.size == 2 or self.linked:
            self._link_by_clauses(view, value, literal)
        return literal

    def link_values(self) -> None:
        """Once all is posted. A literal that is made after this gets clauses instead."""
        for variable, made in self.value_literals.items():
            if self.domains[variable].size > 2:
                self.reserve(_LITERALS_FOR_A_VARIABLE * len(made))
                if not self.clauses.channel.link(self.store, view_of(variable), made):
                    raise Infeasible
        self.linked = True

    def _link_by_clauses(self, view: int, value: int, literal: int) -> None:
        self._forbid_all(view, [(literal, 1), (view ^ 1, 2 - value)])
        self._forbid_all(view, [(literal, 1), (view, value + 1)])
        self._forbid_all(view, [(literal ^ 1, 1), (view, value), (view ^ 1, 1 - value)])

    def _forbid_all(self, about: int, nogood: list[tuple[int, int]]) -> None:
        """It follows from what the proof knows of the values of the variable with this view."""
        for view, bound in nogood:
            self.store.because(view, bound)
        self._forbid(-(about >> 1))

    def resolved(self, variable: int) -> tuple[int, int, int]:
        return self.aliases.get(variable, (variable, 1, 0))

    def _find_aliases(self, primitives: list[Primitive]) -> None:
        """Bounds alone would not pass a removed value from x to y, where x == y + 1."""
        links: dict[int, list[tuple[int, int, int, Linear]]] = {}
        for each in equations(primitives):
            if len(each.weights) == 2 and abs(each.weights[0] * each.weights[1]) == 1:
                (x, y), (a, b) = each.variables, each.weights
                links.setdefault(x, []).append((y, -a * b, b * each.bound, each))
                links.setdefault(y, []).append((x, -a * b, a * each.bound, each))
        for first in sorted(links):
            if first in self.aliases:
                continue
            self.aliases[first] = first, 1, 0
            members, common, tree = [first], self.domains[first], list[_Alias]()
            for member in members:
                self.store.spend(50)
                _, sign, offset = self.aliases[member]
                common &= _mapped(self.domains[member], sign, -sign * offset)
                for other, factor, constant, source in links[member]:
                    if other not in self.aliases:
                        self.aliases[other] = first, factor * sign, factor * offset + constant
                        members.append(other)
                        tree.append((member, other, factor, constant, source))
            if self.proof is not None:
                _justify_aliases(self.proof, tree)
            if not common.size:
                raise Infeasible
            for member in members:
                _, sign, offset = self.aliases[member]
                self.domains[member] = _mapped(common, sign, offset)

    def _find_multiples(self, primitives: list[Primitive]) -> None:
        """An index such as `14 * row + 3` has only as many values as the row has."""
        indices = {each.index for each in primitives if isinstance(each, Lookup)}
        for each in equations(primitives) if indices else []:
            for side in range(2 if len(each.weights) == 2 else 0):
                y, x, sign = each.variables[side], each.variables[1 - side], each.weights[side]
                scale, offset = -sign * each.weights[1 - side], sign * each.bound
                if y in indices and abs(sign) == 1 and y not in self.aliases:
                    if 2 < self.domains[x].size <= self.domains[y].size:
                        self._share_values(y, x, scale, offset)

    def _share_values(self, y: int, x: int, scale: int, offset: int) -> None:
        self.store.spend(10 * self.domains[x].size)
        self.domains[y] &= Domain.of([scale * value + offset for value in self.domains[x]])
        if not self.domains[y].size:
            raise Infeasible
        first, factor, constant = self.aliases.setdefault(x, (x, 1, 0))
        self.aliases[y] = first, scale * factor, scale * constant + offset


def _justify_aliases(proof: Justifier, tree: list[_Alias]) -> None:
    """Missing values are passed up to the first member, and then down to them all."""
    for x, y, sign, offset, source in tree[::-1]:
        proof.add_alias(view_of(x), view_of(y), sign, offset, source)
        allowed = _mapped(proof.domains[view_of(y)], sign, -sign * offset)
        proof.narrow_alias(view_of(x), allowed, source)
    for x, y, sign, offset, source in tree:
        proof.narrow_alias(view_of(y), _mapped(proof.domains[view_of(x)], sign, offset), source)


def _mapped(domain: Domain, sign: int, offset: int) -> Domain:
    if sign > 0:
        return domain.shifted(offset) if offset else domain
    return Domain([(offset - hi, offset - lo) for lo, hi in domain.intervals[::-1]])
