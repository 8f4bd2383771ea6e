"""Which of the declared symmetries a search may use: those that its operators are seen to have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Final

from ...core.permutations import Permutation
from .layout import Field, members
from .operators import Operator
from .orbits import Symmetry
from .terms import ELEMENT, Substitution, Terms

#: Each state is mapped by every element, so a larger group gives way to a part of it.
_LARGEST_GROUP: Final = 120
_MOST_LOOKED_AT: Final = 720
_MOST_CASES: Final = 5000
_FEW_CODES: Final = 12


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


def preserves(symmetry: Symmetry, operators: list[Operator], terms: Terms) -> bool:
    """Whether it only rearranges them. If their cases differ in form, it compares single codes."""
    if _only_rearranges(symmetry, operators, terms):
        return True
    mentioned = [
        [at for at in {*x.tests, *x.sources} if x.cases([at]) <= _FEW_CODES] for x in operators
    ]
    if sum([x.cases(mentioned[at]) for at, x in enumerate(operators)]) > _MOST_CASES:
        return False
    parts = [part for at, x in enumerate(operators) for part in x.split(mentioned[at])]
    return _only_rearranges(symmetry, [x for x in parts if x.changed or x.cost <= 0], terms)


def subgroup(generators: list[Symmetry], is_wanted: Callable[[Symmetry], bool]) -> list[Symmetry]:
    """A group, less its identity, of what they generate. `is_wanted` must hold of a subgroup."""
    chosen: list[Symmetry] = []
    group = _generated([], 1)
    for key, element in _generated(generators, _MOST_LOOKED_AT).items():
        if key not in group and 2 * len(group) <= _LARGEST_GROUP and is_wanted(element):
            if len(larger := _generated([*chosen, element], _LARGEST_GROUP)) <= _LARGEST_GROUP:
                chosen, group = [*chosen, element], larger
    return list(group.values())[1:]


def _generated(generators: list[Symmetry], most: int) -> dict[Hashable, Symmetry]:
    """The identity comes first. It stops once there are more than `most`."""
    found: list[Symmetry] = [{}]
    group = {_key({}): found[0]}
    for element in found:
        for generator in generators:
            if (key := _key(product := _then(element, generator))) not in group:
                group[key] = product
                found.append(product)
        if len(group) > most:
            break
    return group


def _then(first: Symmetry, second: Symmetry) -> Symmetry:
    product = {variable: image for variable, image in second.items() if variable not in first}
    for variable, (middle, codes) in first.items():
        target, further = second.get(middle) or (middle, list(range(len(codes))))
        product[variable] = target, [further[code] for code in codes]
    return {at: (to, x) for at, (to, x) in product.items() if at != to or x != sorted(x)}


def _key(symmetry: Symmetry) -> Hashable:
    return frozenset([(at, target, tuple(codes)) for at, (target, codes) in symmetry.items()])


def _only_rearranges(symmetry: Symmetry, operators: list[Operator], terms: Terms) -> bool:
    replacements = {}
    for variable, (target, codes) in symmetry.items():
        old, new, term = terms.fields[variable], terms.fields[target], terms.variable(target)
        if [new.values[code] for code in codes] != old.values:
            if new.domain.hi - new.domain.lo >= new.size:
                return False
            items = [terms.constant(old.values[codes.index(code)]) for code in range(new.size)]
            term = terms.make(ELEMENT, [terms.sum([term], [1], -new.domain.lo), *items], [], None)
        replacements[variable] = term
    renaming = Substitution(terms, replacements)
    images = [_image(operator, symmetry, renaming) for operator in operators]
    return Counter([x and (x.cost, x.signature()) for x in images]) == Counter(
        [(x.cost, x.signature()) for x in operators]
    )


def _image(operator: Operator, symmetry: Symmetry, renaming: Substitution) -> Operator | None:
    fields = operator.fields

    def moved(variable: int) -> tuple[int, list[int]]:
        return symmetry.get(variable) or (variable, list(range(len(fields[variable].values))))

    image = Operator(fields, operator.move, operator.cost)
    image.guards = [renaming.of(guard) for guard in operator.guards]
    for variable, allowed in operator.tests.items():
        target, codes = moved(variable)
        image.test(target, sum([1 << codes[code] for code in members(allowed)]))
    for variable, code in operator.writes.items():
        target, codes = moved(variable)
        image.write(target, codes[code] if codes else code)
    for variable, lookup in operator.lookups.items():
        (target, codes), (source, before) = moved(variable), moved(lookup.source)
        table = dict(zip(before, lookup.table, strict=True))
        image.look_up(target, source, [codes[table[code]] for code in range(len(table))])
    for variable, formula in operator.formulas.items():
        target, codes = moved(variable)
        if codes != sorted(codes):
            return None
        image.formulas[target] = renaming.of(formula)
    return image
