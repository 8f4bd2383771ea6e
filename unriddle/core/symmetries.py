"""The symmetries that a model declares, and how each way of stating one becomes a permutation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

from ..runtime.errors import ModelError
from ..runtime.host import raise_if_from_host
from .arrays import Array
from .bindings import are_twins
from .board_moves import BoardMove
from .declarations import Declarations
from .enumerations import EnumArray, EnumTerm
from .expressions import Constant, Expr, Term, Variable, as_term
from .iterables import items_of
from .limits import check_size
from .permutations import Pair, Permutation, check_one_to_one
from .structure import Structure

H = TypeVar("H", bound=Hashable)
#: It takes indices, keys, nodes or values, which may be of any type.
Move: TypeAlias = Callable[[Any], Hashable] | Mapping[Any, Hashable]
Moves: TypeAlias = Move | Iterable[Move]
#: Like `Over`, but it may have constants in it, and be a dict.
Arrangement: TypeAlias = (
    str | Term | Structure | Iterable["Arrangement"] | Mapping[Any, "Arrangement"]
)
#: A variable, with or without named values.
Leaf = Any


class Symmetry:
    """One generator, and the line that declared it. A large one may be made only when needed."""

    def __init__(self, place: str, made: Permutation | Callable[[], Permutation]) -> None:
        self.place, self._made = place, made

    @property
    def permutation(self) -> Permutation:
        if not isinstance(self._made, Permutation):
            try:
                self._made = self._made()
            except ModelError as error:
                raise ModelError(f"the symmetry at {self.place}: {error}") from None
        return self._made


def interchangeable(items: Iterable[H]) -> list[dict[H, H]]:
    """Generators for every way of rearranging some items, as `Model.symmetry` takes them.

    Args:
        items: Values, indices, keys or nodes that are all alike.

    >>> from unriddle import interchangeable
    >>> interchangeable("abc")
    [{'a': 'b', 'b': 'a'}, {'a': 'b', 'b': 'c', 'c': 'a'}]
    """
    if not isinstance(items, Iterable):
        raise ModelError(f"interchangeable takes a collection, such as range(5), not {items!r}")
    listed = list(items_of(items))
    cycles = [listed[:2], listed][: min(max(len(listed) - 1, 0), 2)]
    return [dict(zip(cycle, cycle[1:] + cycle[:1], strict=True)) for cycle in cycles]


def rearrangement(model: Declarations, things: Any, onto: Any) -> Permutation:
    if _are_moves(onto) and not isinstance(things, Mapping):
        raise ModelError("say what these moves move: write places=, values= or pairs= before them")
    sources: dict[int, int] = {}
    for own, other in _matched(things, onto, model):
        if not any(isinstance(leaf, Variable | EnumTerm) for leaf in (own, other)):
            if isinstance(constant := as_term(own), Constant) and constant.lo == as_term(other).lo:
                continue
        target, source = (_variable(leaf) for leaf in (own, other))
        model.check_owns(target)
        model.check_owns(source)
        if isinstance(own, EnumTerm) != isinstance(other, EnumTerm):
            raise ModelError(f"only one of {target.name} and {source.name} has named values")
        if sources.setdefault(target.index, source.index) != source.index:
            raise ModelError(f"{target.name} is there twice, and is given two different images")
    if set(sources) != set(sources.values()):
        raise ModelError(
            "a symmetry's two arrangements must hold the same variables: "
            "to exchange x and y, write symmetry([x, y], [y, x])"
        )
    return Permutation({source: target for target, source in sources.items() if source != target})


def _matched(one: Any, other: Any, model: Declarations) -> Iterator[tuple[Leaf, Leaf]]:
    """What stands at each place of two arrangements."""
    one, other = (_opened(model[x] if isinstance(x, str) else x) for x in (one, other))
    if not isinstance(one, dict) and not isinstance(other, dict):
        yield one, other
    elif isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key, each in one.items():
            yield from _matched(each, other[key], model)
    else:
        raise ModelError(
            "a symmetry's two arrangements must have the same shape. "
            "To declare several, call symmetry for each"
        )


def _opened(thing: Any) -> Any:
    """A collection, as a dict of its rows or items."""
    if isinstance(thing, Mapping):
        return dict(thing)
    if isinstance(thing, Structure) and not isinstance(thing, EnumTerm | EnumArray):
        raise ModelError(f"a symmetry moves the nodes of {thing.name}: give it as places=")
    is_single = isinstance(thing, Expr) or not isinstance(thing, Iterable)
    return thing if is_single else dict(enumerate(items_of(thing)))


def symmetries_from(
    model: Declarations, things: Any, kind: str, given: Any, place: str
) -> list[Symmetry]:
    """`kind` is the keyword under which `Model.symmetry` was given one move, or several."""
    are_several = isinstance(given, Iterable) and not _is_move(given)
    moves = list(items_of(given)) if are_several else [given]
    if not all(map(_is_move, moves)):
        raise ModelError(
            f"{kind}= takes a dict or a function that says where each goes, or a list of those"
        )
    make = {"places": _moving_places, "values": _moving_values, "pairs": _moving_pairs}[kind]
    if any(map(are_twins, moves, moves[1:])):
        raise ModelError(
            "two of these moves do the same, since both read the last value of a loop's "
            "variable: write lambda x, k=k: ..."
        )
    parts = _parts(model, things)
    made = [partial(make, parts, move) if _is_fixed(move) else make(parts, move) for move in moves]
    # With no move, as for a board whose clues allow none, the model has still said what it has.
    return [Symmetry(place, each) for each in made or [Permutation()]]


def _is_move(given: Any) -> bool:
    return callable(given) or isinstance(given, Mapping)


def _are_moves(given: Any) -> bool:
    return _is_move(given) or (isinstance(given, list) and any(map(callable, given)))


def _is_fixed(move: Move) -> bool:
    """Whether it is sure to do the same later. Any other is worked out at once."""
    if isinstance(move, partial):
        return all(type(each) is int for each in (*move.args, *move.keywords.values()))
    return isinstance(move, BoardMove)


def _parts(model: Declarations, things: Any) -> list[Any]:
    """The things that move together. A list of variables is one, as is a list of such lists."""
    listed = things if isinstance(things, list | tuple) else [things]
    listed = [model[each] if isinstance(each, str) else each for each in listed]
    if all(isinstance(each, Expr | EnumTerm | list | tuple) for each in listed):
        listed = [listed]
    owners: dict[int, Any] = {}
    for part in listed:
        is_route = isinstance(part, Structure) and part.movable()
        for variable in part.variables if is_route else map(_variable, _leaves_of(part).values()):
            model.check_owns(variable)
            if owners.setdefault(variable.index, part) is not part and not is_route:
                raise ModelError(f"{variable.name} is given to this symmetry twice: give it once")
    return listed


def _moving_places(things: list[Any], move: Move) -> Permutation:
    permutation, known = Permutation(), set[Any]()
    for thing in things:
        image_of = partial(_image, move)
        if isinstance(thing, Structure) and thing.movable():
            permutation.update(thing.with_nodes_moved(image_of))
            known.update(thing.movable())
            continue
        leaves = _leaves_of(thing)
        known.update(leaves)
        lookup = dict(leaves)
        if isinstance(thing, Mapping) and all(isinstance(key, tuple | frozenset) for key in leaves):
            if isinstance(move, Mapping) and not move.keys() & leaves.keys():
                image_of = partial(_image_of_members, move)
                known.update(*leaves)
            # Unless it tells two keys apart, the order of a key's members does not matter.
            if len(unordered := {frozenset(k): leaf for k, leaf in leaves.items()}) == len(leaves):
                lookup |= unordered
        images = [_variable(_leaf_at(lookup, place, image_of(place))).index for place in leaves]
        check_one_to_one(list(leaves), images)
        sources = (_variable(leaf).index for leaf in leaves.values())
        permutation.variables |= {a: b for a, b in zip(sources, images, strict=True) if a != b}
    _check_known(move, known, "index, key or node")
    return permutation


def _image(move: Move, place: Any) -> Any:
    if isinstance(move, Mapping):
        return move.get(place, place)
    try:
        return move(place)
    except Exception as error:
        raise_if_from_host(error)
        if isinstance(move, BoardMove):
            raise
        raise ModelError(
            f"a symmetry's function takes one argument, such as {place!r}, and gives its image; "
            f"but this one raised {error!r}"
        ) from error


def _image_of_members(move: Mapping[Any, Any], members: Any) -> Any:
    """An edge follows its ends."""
    return type(members)(move.get(member, member) for member in members)


def _leaf_at(lookup: dict[Any, Leaf], place: Any, image: Any) -> Leaf:
    with suppress(KeyError, TypeError):
        return lookup[image] if image in lookup else lookup[frozenset(image)]
    raise ModelError(f"this symmetry moves {place!r} to {image!r}, where there is no variable")


def _moving_values(things: list[Any], move: Move) -> Permutation:
    pairs = _pairs_of(dict(enumerate(x for thing in things for x in _leaves_of(thing).values())))
    values = {value for _, value in pairs}
    _check_known(move, values, "value")
    images = move if isinstance(move, Mapping) else {value: _image(move, value) for value in values}
    return _of_pairs(pairs, {(at, v): (at, images[v]) for at, v in pairs if v in images})


def _moving_pairs(things: list[Any], move: Move) -> Permutation:
    leaves = _leaves_of(things[0])
    if things[1:]:
        leaves = dict(enumerate(leaf for thing in things for leaf in _leaves_of(thing).values()))
    pairs = _pairs_of(leaves)
    images = move if isinstance(move, Mapping) else {pair: _image(move, pair) for pair in pairs}
    # A value may be outside its variable's domain, as a queen's is on a square that is blocked.
    for pair in (*images, *(image for image in images.values() if image is not None)):
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ModelError(f"{pair!r} is no pair: give a tuple (index or key, value)")
    _check_known({place: place for place, _ in images}, set(leaves), "index or key")
    return _of_pairs(pairs, {a: b for a, b in images.items() if a in pairs and b is not None})


def _of_pairs(pairs: dict[Any, Pair], images: dict[Any, Any]) -> Permutation:
    """A pair that is given no image stays, unless another takes its place."""
    moved = {pairs[key]: pairs.get(image) for key, image in images.items()}
    within = {key: image for key, image in images.items() if image in pairs}
    check_one_to_one(list(within), list(within.values()))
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
    """By index or key. In rows of variables, an index is a tuple."""
    if isinstance(thing, Array):
        return thing.by_index()
    if not isinstance(opened := _opened(thing), dict):
        return {0: thing}
    if isinstance(thing, Mapping) or all(isinstance(x, Expr | EnumTerm) for x in opened.values()):
        return opened
    return {
        (at, *(inner if isinstance(inner, tuple) else [inner])): leaf
        for at, row in opened.items()
        for inner, leaf in _leaves_of(row).items()
    }


def _variable(leaf: Leaf) -> Variable:
    variable = leaf.codes if isinstance(leaf, EnumTerm) else leaf
    if not isinstance(variable, Variable):
        raise ModelError(f"a symmetry moves variables, and {leaf!r} is none")
    return variable


def _check_known(move: Move, known: set[Any], noun: str) -> None:
    for key in move if isinstance(move, Mapping) else ():
        if key not in known:
            raise ModelError(f"this symmetry moves {key!r}, but there is no such {noun} here")
