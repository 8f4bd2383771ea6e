"""`elimination`: parity, and other equations modulo a number, are solved as at school.

A system is restated so that each *solved* variable follows from the *free* ones, which search then
fixes first. Where other constraints have a say, and many variables are free or the result is far
longer, the system as written serves search better. Then only what is said of pairs is added.
"""

from __future__ import annotations

from typing import Final, final

from ...core.domain import Domain
from ..flat import Linear, Primitive, variable_of
from ..forms import Form
from .draft import Draft
from .echelon import Echelon
from .systems import connected

_MOST_GROWTH: Final = 8
_MOST_TERMS: Final = 1_000_000
_FEW_FREE: Final = 64
_SHORT: Final = 2
_MOST_BITS: Final = 256
# The work that a system may take: a second or two, and more for each of its terms.
_WORK: Final = 5_000_000
_WORK_FOR_A_TERM: Final = 100


class _TooMuchWorkError(Exception):
    pass


@final
class _Congruence:
    """`form` is a multiple of the modulus. If `exact`, the source says no more than that.

    `quotient` is any variable that the source has only to say which multiple.
    """

    def __init__(self, form: Form, source: Primitive, exact: bool, quotient: int | None) -> None:
        self.form, self.source, self.exact, self.quotient = form, source, exact, quotient

    def is_replaceable(self, draft: Draft) -> bool:
        """Not if the quotient is the model's own variable, and must be given its value."""
        return self.quotient is None or draft.is_auxiliary(self.quotient) or draft.counting


def run(draft: Draft) -> None:
    equations = draft.equations()
    gates = [each for each in draft.kinds().on_two_booleans if draft.relation(each) != "=="]
    scaled = [each for each in equations if each.heaviest > 1]
    if len(scaled) + len(gates) < 2:
        return
    uses = draft.occurrences()
    by_modulus = {2: [_parity(draft, each) for each in gates]}
    for equation in scaled:
        weights = equation.form.weights
        modulus, quotient = max([(abs(weights[v]) * (uses[v] == 1), v) for v in weights])
        if modulus > 1 and modulus.bit_length() <= _MOST_BITS and len(weights) > 1:
            congruence = _congruence(draft, equation.form, equation.source, modulus, quotient)
            if congruence.exact:
                by_modulus.setdefault(modulus, []).append(congruence)
    pairs = [each for each in equations if len(each.form.weights) <= 2 and each.heaviest == 1]
    gone: set[Primitive] = set()
    for modulus, congruences in by_modulus.items():
        if len(congruences) < 2:
            continue
        taken = {each.source for each in congruences} | gone
        links = [
            _congruence(draft, x.form, x.source, modulus, None)
            for x in pairs
            if x.source not in taken
        ]
        whole = congruences + [each for each in links if each.exact]
        for places in connected([each.form for each in whole]):
            if len(places) > 1 and places[1] < len(congruences):
                gone |= _System(draft, modulus, [whole[place] for place in places], uses).solve()
    draft.drop(gone)


def _parity(draft: Draft, gate: Linear) -> _Congruence:
    """A *gate* says that two Booleans are equal, or differ: it is the lowering of `^`."""
    form = Form(dict.fromkeys(gate.variables, 1), gate.bound + int(gate.relation == "!="))
    if gate.literal is not None:
        form.add_term(1, variable_of(gate.literal))
        form.constant += int(gate.literal >= 0)
    return _Congruence(draft.builder.folded(form), gate, True, None)


def _congruence(
    draft: Draft, form: Form, source: Primitive, modulus: int, quotient: int | None
) -> _Congruence:
    rest = Form({v: weight for v, weight in form.weights.items() if v != quotient}, form.constant)
    lo, hi = draft.builder.bounds(rest)
    needed = Domain.between(-(-lo // modulus), hi // modulus)
    if quotient is None:
        return _Congruence(rest, source, needed.lo >= 0 >= needed.hi, None)
    if form.weights[quotient] > 0:
        needed = Domain.between(-needed.hi, -needed.lo)
    return _Congruence(
        rest, source, (needed & draft.domains[quotient]).size == needed.size, quotient
    )


@final
class _System:
    def __init__(
        self, draft: Draft, modulus: int, congruences: list[_Congruence], uses: list[int]
    ) -> None:
        self.draft, self.modulus, self.congruences, self.uses = draft, modulus, congruences, uses
        # Columns go in the order of first mention, which keeps a grid's system banded.
        self.inside: dict[int, int] = {}
        for each in congruences:
            for variable in sorted(each.form.weights):
                self.inside[variable] = self.inside.get(variable, 0) + 1
        self.variables = list(self.inside)
        self.terms = sum(self.inside.values())
        self.work = _WORK + _WORK_FOR_A_TERM * self.terms

    def solve(self) -> set[Primitive]:
        """Returns the primitives that it has replaced."""
        try:
            forms, free = self._eliminated()
        except _TooMuchWorkError:
            return set()
        draft, length = self.draft, sum([len(form.weights) for form in forms.values()])
        is_simpler = 2 * len(free) < min(len(self.variables), 2 * _FEW_FREE)
        is_simpler = is_simpler and length <= _MOST_GROWTH * self.terms
        if not ((is_simpler or self._is_alone()) and self._all_fit(forms)):
            for form in forms.values():
                if len(form.weights) <= _SHORT and self._all_fit({0: form}):
                    self._require(form)
            return set()
        needed = {
            variable
            for each in self.congruences
            if each.quotient is not None and not draft.is_auxiliary(each.quotient)
            for variable in each.form.weights
        }
        for variable, form in forms.items():
            if variable not in needed and self._is_needless(variable, form):
                draft.pin(variable)
            else:
                self._require(form)
        for each in self.congruences:
            if each.quotient is not None and each.is_replaceable(draft):
                draft.pin(each.quotient)
                if not draft.is_auxiliary(each.quotient):
                    draft.flat.counted.update(each.form.weights)
        draft.flat.leading += free
        return {each.source for each in self.congruences if each.is_replaceable(draft)}

    def _eliminated(self) -> tuple[dict[int, Form], list[int]]:
        """For each pivot, a form that is a multiple of the modulus; and the other variables."""
        variables, echelon = self.variables, Echelon(self.modulus, self._spend)
        columns = {variable: column for column, variable in enumerate(variables)}
        for each in self.congruences:
            entries = {columns[variable]: weight for variable, weight in each.form.weights.items()}
            echelon.add(entries, -each.form.constant)
        rows, left = echelon.reduced(len(variables))
        forms, kept, length = {}, set(left), 0
        for column, row in rows.items():
            weights = {variables[left[at]]: entry for at, entry in echelon.entries(row).items()}
            if column not in kept:
                weights[variables[column]] = 1
            forms[variables[column]] = Form(weights, -row.constant)
            if (length := length + len(weights)) > _MOST_TERMS:
                raise _TooMuchWorkError
        return forms, [variables[column] for column in left]

    def _spend(self, work: int) -> None:
        self.draft.spend(work)
        self.work -= work
        if self.work < 0:
            raise _TooMuchWorkError

    def _is_alone(self) -> bool:
        """Whether nothing else has its variables, but for a sum that is the cost."""
        cost, costed = self.draft.flat.cost, set[int]()
        for equation in self.draft.equations() if cost is not None else []:
            if cost in equation.form.weights:
                costed = set(equation.form.weights)
        return all(self.uses[x] - self.inside[x] <= int(x in costed) for x in self.variables)

    def _is_private(self, variable: int) -> bool:
        return self.uses[variable] == self.inside[variable]

    def _is_needless(self, variable: int, form: Form) -> bool:
        """A solved auxiliary, such as the output of a gate, that has a value in every case."""
        domain = self.draft.domains[variable]
        is_full = domain.size == domain.hi - domain.lo + 1 >= self.modulus
        is_unseen = self.draft.is_auxiliary(variable) and self._is_private(variable)
        return is_full and is_unseen and form.weights[variable] == 1

    def _all_fit(self, forms: dict[int, Form]) -> bool:
        return all(self.draft.fits(form.times(2, self.modulus)) for form in forms.values())

    def _require(self, form: Form) -> None:
        builder, modulus = self.draft.builder, self.modulus
        for variable in form.weights:  # So that no later system takes it for its own.
            self.uses[variable] += 1
        if len(form.weights) == 2 and modulus == 2 and self._are_booleans(form):
            x, y = form.weights
            builder.require(Form({x: 1, y: 1}, -1) if form.constant else Form({x: 1, y: -1}), "==")
            return
        lo, hi = builder.bounds(form)
        quotient = builder.fresh(-(-lo // modulus), hi // modulus)
        builder.require(form.plus(-modulus, Form({quotient: 1})), "==")

    def _are_booleans(self, form: Form) -> bool:
        domains = self.draft.domains
        return all(domains[each].lo >= 0 and domains[each].hi <= 1 for each in form.weights)
