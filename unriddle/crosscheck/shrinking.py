"""Reduces a model on which back ends disagree to a minimal one that still shows it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import cast

from ..core.domain import Domain
from ..core.expressions import Constant, Expr, Truth
from ..core.model import Model
from ..core.moves import becomes
from ..core.spaces import StateSpace
from ..core.types import Conditions
from ..core.walks import conjuncts, postorder, substitute
from ..runtime.errors import ModelError


def shrink(model: Model, still_fails: Callable[[Model], bool]) -> Iterator[Model]:
    """Ever smaller failing models, until no move, constraint, variable or value can be taken away.

    Take the last one that there is time for.
    """
    current = _rebuilt(model, conjuncts(model.conditions))
    if current is None or not still_fails(current):
        return
    yield current
    progressed = True
    while progressed:
        progressed = False
        for reductions in _REDUCTIONS:
            tried = 0
            # After a success the earlier attempts are not repeated, until the next round.
            while attempts := list(reductions(current))[tried:]:
                for attempt in attempts:
                    if (smaller := attempt()) is not None and still_fails(smaller):
                        yield (current := smaller)
                        progressed = True
                        break
                    tried += 1


Attempt = Callable[[], Model | None]


def _fewer_moves(model: Model) -> Iterator[Attempt]:
    def without(space: StateSpace, start: int, stop: int) -> Model:
        del (smaller := space.copy()).moves[start:stop]
        return smaller

    if isinstance(model, StateSpace):
        yield from (partial(without, model, *chunk) for chunk in _chunks(len(model.moves)))


def _fewer_constraints(model: Model) -> Iterator[Attempt]:
    conditions = model.conditions
    if model.objective is not None and not isinstance(model, StateSpace):
        yield lambda: model.with_rules(model.rules)
    for start, stop in _chunks(len(conditions)):
        yield partial(_rebuilt, model, conditions[:start] + conditions[stop:])


def _fewer_variables(model: Model) -> Iterator[Attempt]:
    for variable in model.variables:
        for value in _few_of(variable.domain):
            yield partial(_rebuilt, model, model.conditions, {variable.index: Domain.of([value])})


def _fewer_values(model: Model) -> Iterator[Attempt]:
    for variable in model.variables:
        domain = variable.domain
        cuts = (
            _chunks(domain.size)
            if domain.size <= 16
            else [(0, domain.size // 2), (domain.size // 2, domain.size)]
        )
        for start, stop in cuts:
            if (rest := domain - Domain.between(domain.nth(start), domain.nth(stop - 1))).size:
                yield partial(_rebuilt, model, model.conditions, {variable.index: rest})


def _simpler_constraints(model: Model) -> Iterator[Attempt]:
    """Each condition, replaced by one of the conditions inside it."""
    conditions = model.conditions
    for place, condition in enumerate(conditions):
        inside = [node for node in postorder([condition])[:-1] if node.args and node.boolean]
        for inner in inside[-8:]:
            yield partial(_rebuilt, model, [*conditions[:place], inner, *conditions[place + 1 :]])


_REDUCTIONS = (
    _fewer_moves,
    _fewer_constraints,
    _fewer_variables,
    _fewer_values,
    _simpler_constraints,
)


def _chunks(count: int) -> Iterator[tuple[int, int]]:
    """The whole, then halves, quarters and so on."""
    size = count
    while size:
        yield from ((start, min(start + size, count)) for start in range(0, count, size))
        size //= 2


def _few_of(domain: Domain) -> Iterable[int]:
    return domain if domain.size <= 12 else (domain.lo, domain.hi)


def _rebuilt(
    model: Model, conditions: Sequence[Expr], domains: dict[int, Domain] | None = None
) -> Model | None:
    """A plain model of single variables. One that is narrowed to a value becomes that constant."""
    smaller = StateSpace() if isinstance(model, StateSpace) else Model()
    replacements: dict[int, Expr] = {}
    for variable in model.variables:
        domain, name = (domains or {}).get(variable.index, variable.domain), variable.name
        name = f"{name} {variable.index}" if name in smaller.named else name
        if domain.size == 1 and variable.index in (domains or {}):
            replacements[id(variable)] = (Truth if variable.boolean else Constant)(domain.lo)
        elif variable.boolean:
            replacements[id(variable)] = smaller.bool_var(name)
        else:
            replacements[id(variable)] = smaller.int_var(name, values=domain)
    try:
        smaller.add(cast(Conditions, substitute(conditions, replacements)))
        if isinstance(model, StateSpace) and isinstance(smaller, StateSpace):
            _restate_moves(model, smaller, replacements)
        elif objectives := substitute(model.aligned_objectives, replacements):
            (smaller.maximize if model.maximising else smaller.minimize)(*objectives)
    except ModelError:
        return None
    return smaller


def _restate_moves(space: StateSpace, smaller: StateSpace, replacements: dict[int, Expr]) -> None:
    """With its start and goal. A change to what has become a constant is dropped."""
    for state, whole in (
        (smaller.start, space.start_condition),
        (smaller.goal, space.goal_condition),
    ):
        state(cast(Conditions, substitute(whole.args, replacements)))
    for move in space.moves:
        changes = (substitute(update, replacements) for update in move.updates)
        smaller.move(
            move.name,
            (
                becomes(target, value)
                for target, value in changes
                if not isinstance(target, Constant)
            ),
            when=cast(Conditions, substitute(move.when.args, replacements)),
            cost=move.cost,
        )
