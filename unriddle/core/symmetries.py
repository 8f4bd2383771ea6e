"""The symmetries that a model declares, and how each way of stating one becomes a permutation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from .arrays import Array
from .board_moves import BoardMove
from .enumerations import EnumArray, EnumTerm
from .errors import ModelError
from .expressions import Variable
from .limits import check_size
from .permutations import Pair, Permutation
from .structure import Structure

Move = Callable[[Any], Any]
#: A variable, with or without named values.
Leaf = Any


class Symmetry:
    """One generator. It may be large, so it is worked out `at_once` only if it could change.

    A dict could, and so could a function that reads a loop's variable.
    """

    def __init__(self, place: str, make: Callable[[], Permutation], at_once: bool) -> None:
        self.place = place
        self._made: Permutation | Callable[[], Permutation] = make() if at_once else make

    @property
    def permutation(self) -> Permutation:
        if not isinstance(self._made, Permutation):
            try:
                self._made = self._made()
            except ModelError as error:
                raise ModelError(f"the symmetry at {self.place}: {error}") from None
        return self._made


def exchange(variables: list[Variable], onto: list[Variable]) -> Permutation:
    own, others = ([variable.index for variable in each] for each in (variables, onto))
    if sorted(own) != sorted(others):
        raise ModelError(
            "a symmetry's two arrangements must hold the same variables, each once: "
            "to exchange x and y, write symmetry([x, y], [y, x])"
        )
    return Permutation({a: b for a, b in zip(others, own, strict=True) if a != b})


def symmetries_from(things: list[Any], kind: str, given: Any, place: str) -> list[Symmetry]:
    """`kind` is the keyword under which `Model.symmetry` was given one move, or several."""
    moves = [given] if callable(given) or isinstance(given, Mapping) else given
    moves = list(moves) if isinstance(moves, Iterable) else [moves]
    if not all(callable(move) or isinstance(move, Mapping) for move in moves):
        raise ModelError(
            f"{kind}= takes a dict or a function that says where each goes, or a list of those"
        )
    make = {"places": _moving_places, "values": _moving_values, "pairs": _moving_pairs}[kind]
    return [
        Symmetry(place, partial(make, things, move), not isinstance(move, BoardMove | partial))
        for move in moves
    ]


def _moving_places(things: list[Any], given: Move | Mapping[Any, Any]) -> Permutation:
    if all(isinstance(thing, Variable | EnumTerm) for thing in things):
        things = [things]
    move = given if callable(given) else partial(_moved_place, given)
    permutation, known = Permutation(), set[Any]()
    for thing in things:
        if isinstance(thing, Structure) and (own := thing.with_nodes_moved(move)) is not None:
            permutation.update(own)
            known.update(thing.movable())
            continue
        leaves = _leaves_of(thing)
        known.update(leaves, *(place for place in leaves if isinstance(place, tuple)))
        targets = [_leaf_at(thing, leaves, place, move(place)) for place in leaves]
        sources, images = ([_variable(x).index for x in xs] for xs in (leaves.values(), targets))
        check_one_to_one(list(leaves), images)
        permutation.variables |= {a: b for a, b in zip(sources, images, strict=True) if a != b}
    _check_known(given, known, "place")
    return permutation


def _moved_place(moves: Mapping[Any, Any], place: Any) -> Any:
    """An edge follows its ends."""
    if place not in moves and isinstance(place, tuple) and len(place) == 2:
        return tuple(moves.get(end, end) for end in place)
    return moves.get(place, place)


def _moving_values(things: list[Any], given: Move | Mapping[Any, Any]) -> Permutation:
    move = given if callable(given) else given.get
    leaves = dict(enumerate(leaf for thing in things for leaf in _leaves_of(thing).values()))
    pairs = _pairs_of(leaves)
    _check_known(given, {value for _, value in pairs}, "value")
    return _of_pairs(pairs, lambda pair: None if (to := move(pair[1])) is None else (pair[0], to))


def _moving_pairs(things: list[Any], given: Move | Mapping[Any, Any]) -> Permutation:
    leaves = _leaves_of(things[0]) if len(things) == 1 else _leaves_of(things)
    pairs = _pairs_of(leaves)
    # A pair may be outside its variable's domain, as a queen's is on a square that is blocked.
    for pair in given if isinstance(given, Mapping) else ():
        if not isinstance(pair, tuple) or len(pair) != 2 or pair[0] not in leaves:
            raise ModelError(f"this symmetry moves {pair!r}, which is no (place, value) here")
    return _of_pairs(pairs, given if callable(given) else given.get)


def _of_pairs(pairs: dict[Any, Pair], move: Move) -> Permutation:
    """A pair that is given no image stays, unless another takes its place."""
    images = {key: image for key in pairs if (image := move(key)) is not None}
    if odd := [x for x in images.values() if not isinstance(x, tuple) or len(x) != 2]:
        raise ModelError(f"a symmetry of pairs gave {odd[0]!r}: give a tuple (place, value)")
    check_one_to_one(list(images), list(images.values()))
    moved = {pairs[key]: pairs.get(image) for key, image in images.items()}
    displaced = {pair: None for pair in moved.values() if pair and pair not in moved}
    return Permutation(pairs={a: b for a, b in moved.items() if a != b} | displaced)


def _pairs_of(leaves: dict[Any, Leaf]) -> dict[Any, Pair]:
    """From each (place, value), as a user writes it."""
    check_size(terms=sum(_variable(leaf).domain.size for leaf in leaves.values()))
    return {
        (place, leaf.decoded(code) if isinstance(leaf, EnumTerm) else code): (variable.index, code)
        for place, leaf in leaves.items()
        for variable in [_variable(leaf)]
        for code in variable.domain
    }


def _leaves_of(thing: Any) -> dict[Any, Leaf]:
    """By index, key or position."""
    if isinstance(thing, Array):
        return thing.by_index()
    if isinstance(thing, EnumArray):
        return dict(zip(thing.codes.by_index(), thing.parts(), strict=True))
    if isinstance(thing, Mapping):
        return dict(thing)
    if isinstance(thing, list):
        return dict(enumerate(leaf for each in thing for leaf in _leaves_of(each).values()))
    if isinstance(thing, Structure) and not isinstance(thing, EnumTerm):
        raise ModelError(f"a symmetry moves the nodes of {thing.name}: give it as places=")
    return {0: thing}


def _leaf_at(thing: Any, leaves: dict[Any, Leaf], place: Any, image: Any) -> Leaf:
    """A dictionary may know an edge either way round."""
    try:
        return thing[image] if isinstance(thing, Mapping) else leaves[image]
    except (KeyError, TypeError):
        raise ModelError(
            f"this symmetry moves {place!r} to {image!r}, where there is no variable"
        ) from None


def _variable(leaf: Leaf) -> Variable:
    variable = leaf.codes if isinstance(leaf, EnumTerm) else leaf
    if not isinstance(variable, Variable):
        raise ModelError(f"a symmetry moves variables, and {leaf!r} is none")
    return variable


def check_one_to_one(sources: list[Any], images: list[Any]) -> None:
    first: dict[Any, int] = {}
    for at, image in enumerate(images):
        if (other := first.setdefault(image, at)) != at:
            raise ModelError(
                f"this symmetry moves {sources[other]!r} and {sources[at]!r} to the same place: "
                "it must be a permutation, so say where each goes"
            )


def _check_known(given: Move | Mapping[Any, Any], known: set[Any], noun: str) -> None:
    for key in given if isinstance(given, Mapping) else ():
        if key not in known:
            raise ModelError(f"this symmetry moves {key!r}, but there is no such {noun} here")
