"""Which of the declared symmetries a search may use: those that the space is seen to have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Final, final

from ...core.permutations import Permutation
from .grounding import Case
from .layout import Field, members
from .orbits import Symmetry
from .terms import ELEMENT, Substitution, Term, Terms

#: Each state is mapped by every element, so a larger group gives way to a part of it.
_LARGEST_GROUP: Final = 120
_MOST_LOOKED_AT: Final = 720
_MOST_TRIED: Final = 16
_MOST_VARIABLES_MAPPED: Final = 50_000
_MOST_TABULATED: Final = 256


def symmetry_of(permutation: Permutation, fields: list[Field]) -> Symmetry | None:
    """None unless it takes each small variable whole to another, and leaves the large ones."""
    symmetry: Symmetry = {}
    for variable in sorted({*permutation.variables, *permutation.split}):
        images = [permutation.of(variable, value) for value in fields[variable].values]
        pairs = [each for each in images if each is not None]
        if len(pairs) < len(images) or len({target for target, _ in pairs}) != 1:
            return None
        target = fields[pairs[0][0]]
        if sorted([value for _, value in pairs]) != target.values:
            return None
        symmetry[variable] = pairs[0][0], [target.ranks[value] for _, value in pairs]
    return symmetry if {target for target, _ in symmetry.values()} == set(symmetry) else None


def preserves(
    symmetry: Symmetry, cases: list[Case], terms: Terms, tick: Callable[[], None]
) -> bool:
    """Whether it only rearranges them: as they are written, or else by what their terms come to."""
    for tabulates in False, True:
        sides = []
        for each in {}, symmetry:
            image = _Image(each, terms, tabulates, tick)
            sides.append(Counter([image.signature(case) for case in cases]))
        if sides[0] == sides[1]:
            return True
    return False


def subgroup(generators: list[Symmetry], is_wanted: Callable[[Symmetry], bool]) -> list[Symmetry]:
    """A group, less its identity, of what they generate. `is_wanted` must hold of a subgroup."""
    room = _MOST_VARIABLES_MAPPED // (1 + len({at for each in generators for at in each}))
    largest, tried = min(room, _LARGEST_GROUP), 0
    chosen, group = list[Symmetry](), _generated([], 1)
    for key, element in _generated(generators, min(room, _MOST_LOOKED_AT)).items():
        if 2 * len(group) > largest or tried == _MOST_TRIED:
            break
        if key not in group and is_wanted(element):
            tried += 1
            if len(larger := _generated([*chosen, element], largest)) <= largest:
                chosen, group = [*chosen, element], larger
    return list(group.values())[1:]


def _generated(generators: list[Symmetry], most: int) -> dict[Hashable, Symmetry]:
    """The identity comes first. It stops once there are more than `most`."""
    found: list[Symmetry] = [{}]
    group = {_key({}): found[0]}
    for element in found:
        for generator in generators:
            if len(group) > most:
                return group
            if (key := _key(product := _then(element, generator))) not in group:
                group[key] = product
                found.append(product)
    return group


def _then(first: Symmetry, second: Symmetry) -> Symmetry:
    product = {variable: image for variable, image in second.items() if variable not in first}
    for variable, (middle, codes) in first.items():
        target, further = second.get(middle) or (middle, list(range(len(codes))))
        product[variable] = target, [further[code] for code in codes]
    return {at: (to, x) for at, (to, x) in product.items() if at != to or x != sorted(x)}


def _key(symmetry: Symmetry) -> Hashable:
    return frozenset([(at, target, tuple(codes)) for at, (target, codes) in symmetry.items()])


@final
class _Image:
    """What cases become under a symmetry. If it `tabulates`, so is any term of few variables."""

    def __init__(
        self, symmetry: Symmetry, terms: Terms, tabulates: bool, tick: Callable[[], None]
    ) -> None:
        self.symmetry, self.terms, self.tabulates, self.tick = symmetry, terms, tabulates, tick
        replacements = {}
        for variable, (target, codes) in symmetry.items():
            values = [
                terms.fields[variable].values[at]
                for _, at in sorted(zip(codes, range(len(codes)), strict=True))
            ]
            term = terms.variable(target)
            is_alike = values == terms.fields[target].values
            replacements[variable] = term if is_alike else self._by_code(term, target, values)
        self.renaming = Substitution(terms, replacements)
        self._tables: dict[Term, Term] = {}

    def signature(self, case: Case) -> Hashable:
        self.tick()
        tests, values = set[tuple[int, int]](), set[tuple[int, Term]]()
        for variable, allowed in case.tests.items():
            target, codes = self._moved(variable)
            if allowed != self.terms.fields[variable].everything:
                tests.add((target, sum([1 << codes[code] for code in members(allowed)])))
        for variable, value in case.values.items():
            target, codes = self._moved(variable)
            new = self._by_code(value, variable, codes) if codes else value
            values.add((target, self._normal(self.renaming.of(new))))
        guards = {self._normal(self.renaming.of(guard)) for guard in case.guards}
        return case.cost, frozenset(tests), frozenset(guards), frozenset(values)

    def _moved(self, variable: int) -> tuple[int, list[int]]:
        size = len(self.terms.fields[variable].values)
        return self.symmetry.get(variable) or (variable, list(range(size)))

    def _by_code(self, value: Term, variable: int, numbers: list[int]) -> Term:
        """The number for the value's code in that variable, or -1 if it is out of range."""
        terms = self.terms
        index = terms.sum([terms.code_of(value, variable)], [1], 1)
        return terms.make(ELEMENT, [index, *[terms.constant(x) for x in [-1, *numbers]]], [], None)

    def _normal(self, term: Term) -> Term:
        """A decision diagram, which is the same for any two terms that are always equal."""
        if not self.tabulates or not term.scope:
            return term
        if term not in self._tables:
            terms, variables = self.terms, members(term.scope)
            if 0 < terms.ways({}, variables) <= _MOST_TABULATED or terms.can_tabulate(term):
                first = variables[0]
                fixings = [{first: terms.constant(x)} for x in terms.fields[first].values]
                items = [self._normal(Substitution(terms, x).of(term)) for x in fixings]
                index = terms.code_of(terms.variable(first), first)
                table = (
                    terms.make(ELEMENT, [index, *items], [], None)
                    if len(set(items)) > 1
                    else items[0]
                )
            elif term.args:
                table = terms.make(
                    term.kind, [self._normal(x) for x in term.args], term.numbers, term.function
                )
            else:
                table = term
            self._tables[term] = table
        return self._tables[term]
