"""The group that some permutations generate, and its conjugacy classes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from ...core.expressions import Variable
from ...core.limits import MAX_TERMS
from ...core.permutations import Pair, Permutation
from ...runtime.clock import Clock
from ...runtime.errors import Declined

T = TypeVar("T")
_MOST_ELEMENTS = 500_000
_MOST_NUMBERS = 20_000_000

#: A variable that always moves whole, or a pair of any other.
Point = int | Pair
Element = tuple[int, ...]


class ConjugacyClass(NamedTuple):
    """Its members all fix equally many solutions. `images` is what one does to what it moves."""

    size: int
    images: dict[Point, Point]


def conjugacy_classes(
    generators: Sequence[Permutation], variables: Sequence[Variable], clock: Clock
) -> list[ConjugacyClass]:
    """All but the identity's. It declines if the group is too large to write out."""
    action = _Action(_on_points(generators, variables, clock))
    identity = tuple(range(action.degree))
    most = min(_MOST_ELEMENTS, _MOST_NUMBERS // (1 + action.degree))
    inverses = [tuple(sorted(identity, key=each.__getitem__)) for each in action.generators]

    def products(element: Element) -> list[Element]:
        return [_then(element, each) for each in action.generators]

    def conjugates(element: Element) -> Iterator[Element]:
        return map(_then, inverses, products(element))

    elements = list(islice(clock.ticking(_reached([identity], products)), most + 1))
    if len(elements) > most:
        raise Declined(f"the symmetries make a group of over {most:,} elements")
    classes, classified = [], {identity}
    for element in elements:
        if element not in classified:
            members = list(clock.ticking(_reached([element], conjugates)))
            classified.update(members)
            classes.append(ConjugacyClass(len(members), action.images(element)))
    return classes


def _reached(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The starts, and all that they lead to, breadth first."""
    found = list(starts)
    seen = set(found)
    for each in found:
        yield each
        for other in following(each):
            if other not in seen:
                seen.add(other)
                found.append(other)


def _then(first: Element, second: Element) -> Element:
    return tuple([second[point] for point in first])


def _on_points(
    generators: Sequence[Permutation], variables: Sequence[Variable], clock: Clock
) -> list[dict[Point, Point]]:
    """Each as a bijection. A pair that can be moved to one that is left out is left out too."""
    split = set[int]().union(*(each.split | each.targets for each in generators))
    split = set(_reached(split, lambda index: [x.variables.get(index, index) for x in generators]))
    if sum(variables[index].domain.size for index in split) > MAX_TERMS:
        raise Declined("the symmetries move too many values")
    whole = sorted({index for each in generators for index in each.variables} - split)
    pairs = [(index, value) for index in sorted(split) for value in variables[index].domain]
    images = [{pair: each.of(*pair) for pair in clock.ticking(pairs)} for each in generators]
    sources = [{image: pair for pair, image in each.items()} for each in images]
    kept = set(pairs)
    doubtful = [pair for pair in pairs if any(each[pair] not in kept for each in images)]
    kept -= set(_reached(doubtful, lambda pair: [each[pair] for each in sources if pair in each]))
    return [
        {
            **{index: generator.variables.get(index, index) for index in whole},
            **{pair: image for pair, image in each.items() if image and pair in kept},
        }
        for generator, each in zip(generators, images, strict=True)
    ]


class _Action:
    """The generators on numbered points. Orbits on which they act alike share their numbers.

    So a permutation of the values is written once, and not for each variable.
    """

    def __init__(self, maps: list[dict[Point, Point]]) -> None:
        starts: dict[tuple[Element, ...], int] = {}
        self.orbits: list[tuple[int, list[Point]]] = []
        self.degree = 0
        for numbers in _orbits(maps):
            shape = tuple(tuple(numbers[each[point]] for point in numbers) for each in maps)
            if shape not in starts:
                starts[shape], self.degree = self.degree, self.degree + len(numbers)
            self.orbits.append((starts[shape], list(numbers)))
        self.generators = [
            tuple(start + number for shape, start in starts.items() for number in shape[at])
            for at in range(len(maps))
        ]

    def images(self, element: Element) -> dict[Point, Point]:
        return {
            point: orbit[element[number] - start]
            for start, orbit in self.orbits
            for number, point in enumerate(orbit, start)
            if element[number] != number
        }


def _orbits(maps: list[dict[Point, Point]]) -> Iterator[dict[Point, int]]:
    """Each with its points numbered, in the order in which the generators reach them."""
    seen: set[Point] = set()
    for first in maps[0] if maps else ():
        if first not in seen:
            orbit = list(_reached([first], lambda point: [each[point] for each in maps]))
            seen.update(orbit)
            yield {point: number for number, point in enumerate(orbit)}
