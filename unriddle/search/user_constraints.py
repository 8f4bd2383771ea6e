"""Holds the `decompose` and `violated` of a user's constraint to its meaning, before any use."""

from __future__ import annotations

import itertools
import math
import random
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, cast

from ..constraints.base import Constraint, is_users, own_attributes
from ..constraints.tables import Rows, Table
from ..core.errors import FaultyConstraint
from ..core.expressions import Condition, Expr
from ..core.model import Model
from ..core.numbers import spelt
from ..core.types import Conditions
from ..core.walks import postorder, substitute
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from ..solvers import registry
from ..solvers.protocol import Job
from .decomposition_faults import Case, Restatement

_MOST_CASES_FOR_A_PROOF = 1_000_000
# A model's constraints share these, so that a search is not kept waiting.
_CASES_FOR_A_MODEL = 20_000
_ALWAYS_FEW, _SMALLEST_SAMPLE, _LARGEST_SAMPLE = 256, 16, 2000
_CASES_IN_A_BATCH = 2000

#: Those that have passed, by their ids. Many searches may be made of one model and its copies.
_passed: weakref.WeakValueDictionary[int, Expr] = weakref.WeakValueDictionary()


def try_constraints(model: Model, clock: Clock) -> None:
    """Raise FaultyConstraint if one fails: on any case where those are few, or on a sample."""
    nodes = [node for node in model._callers if _restates_itself(node) and id(node) not in _passed]
    tests = list(_restatements(nodes, _kind, clock))
    for both in tests:
        share = _CASES_FOR_A_MODEL // len(tests)
        if _size(both) <= max(share, _ALWAYS_FEW):
            _require_no_fault(both, _every_case(both), clock)
        else:
            size = max(_SMALLEST_SAMPLE, min(share, _LARGEST_SAMPLE))
            _require_no_fault(both, _sample(both, size), clock)
    _passed.update((id(node), node) for node in nodes)


def exhaust_constraints(model: Model, clock: Clock) -> None:
    """The same on every case, as a proof needs. It raises Declined if they are too many."""
    nodes = filter(_restates_itself, postorder(model.conditions + model.objectives))
    for both in _restatements(nodes, id, clock):
        if _size(both) > _MOST_CASES_FOR_A_PROOF:
            _require_no_fault(both, _sample(both, _LARGEST_SAMPLE), clock)
            if both.parts is None:  # The lowering will say that its table is too large.
                continue
            raise Declined(
                f"a proof must try the decomposition of {both.node!r} on all the values of its "
                f"variables, and there are over {_MOST_CASES_FOR_A_PROOF:,} ways: add what "
                "decompose() returns to the model in its place"
            )
        _require_no_fault(both, _every_case(both), clock)


def _restates_itself(node: Any) -> bool:
    return is_users(node) and (type(node).decompose is not Expr.decompose or _prunes(node))


def _prunes(node: Any) -> bool:
    return type(node).violated is not Condition.violated


def _restatements(
    nodes: Iterable[Expr], kind: Callable[[Constraint], Hashable], clock: Clock
) -> Iterator[Restatement]:
    """One for each kind among the nodes, and among any that their decompositions bring in."""
    pending, kinds = list(nodes), set()
    for node in clock.ticking(pending):
        if isinstance(node, Constraint) and (key := kind(node)) not in kinds:
            kinds.add(key)
            yield (both := Restatement(node))
            pending += filter(_restates_itself, postorder(both.roots))


def _kind(node: Constraint) -> Hashable:
    """A slip in one would show in any other with its parameters, and operands like its own."""
    parameters = [
        each if type(each) in (int, str) else id(each) for each in own_attributes(node).values()
    ]
    places: dict[int, int] = {}
    operands = [
        (type(x), x.lo, x.hi, getattr(x, "domain", None), places.setdefault(id(x), len(places)))
        for x in node.args
    ]
    return type(node), node._parameters() or tuple(parameters), *operands


def _size(both: Restatement) -> int:
    return math.prod(variable.domain.size for variable in both.variables)


def _every_case(both: Restatement) -> Iterator[Case]:
    return itertools.product(*(variable.domain for variable in both.variables))


def _sample(both: Restatement, size: int) -> Iterator[Case]:
    """Plain chance would seldom meet a tight constraint, or break a loose one.

    So half of the cases have a pattern, and the rest change one value of an earlier case, which
    meets it as often as it breaks it.
    """
    rng, domains = random.Random(0), [variable.domain for variable in both.variables]
    latest = dict[bool, list[int]]()
    for turn in range(size):
        if turn % 2:
            case, at = rng.choice(list(latest.values())).copy(), rng.randrange(len(domains))
            case[at] = domains[at].nth(rng.randrange(domains[at].size))
        else:
            places = _patterned(rng, [each.size for each in domains])
            case = [each.nth(at % each.size) for each, at in zip(domains, places, strict=True)]
        latest[bool(both.evaluate(case)[0])] = case
        yield tuple(case)


def _patterned(rng: random.Random, sizes: list[int]) -> list[int]:
    """Places in domains of these sizes: close or not, distinct or not, and sorted or not."""
    width = 1 << rng.randrange(max(sizes).bit_length() + 1)
    if rng.random() < 0.3:
        width = len(sizes) + rng.choice([0, 0, 1, 2])
        places = rng.sample(range(width), len(sizes))
    else:
        places = [rng.randrange(width) for _ in sizes]
    if rng.random() < 0.3:
        places.sort(reverse=rng.random() < 0.5)
    start = rng.choice([0, -width, rng.randrange(rng.choice(sizes))])
    return [start + place for place in places]


def _require_no_fault(both: Restatement, cases: Iterator[Case], clock: Clock) -> None:
    while batch := list(dict.fromkeys(itertools.islice(cases, _CASES_IN_A_BATCH))):
        extensions = _extensions(both, batch, clock) if both.auxiliaries else batch
        if _prunes(both.node):
            _require_sound_pruning(both, clock.ticking(batch))
        if both.parts and (fault := both.fault(batch, clock.ticking(extensions))):
            raise FaultyConstraint(f"{fault}. Make its decompose() agree with its meaning()")


def _require_sound_pruning(both: Restatement, cases: Iterable[Case]) -> None:
    """Of each case that meets it, `violated` is shown the constants, a start, and a random part."""
    node: Any = both.node
    rng, fixed = random.Random(0), [x.lo == x.hi for x in node.args]
    for holds, *operands in map(both.evaluate, cases):
        end = rng.randint(0, len(fixed))
        start = [at < end for at in range(len(fixed))]
        scattered = [rng.random() < 0.6 for _ in fixed]
        for known in (fixed, start, scattered) if holds else ():
            part = [x if is_known else None for x, is_known in zip(operands, known, strict=True)]
            if node.violated(part):
                raise FaultyConstraint(
                    f"{type(node).__name__}.violated rules out {spelt(part)}, but its meaning is "
                    f"true of {spelt(operands)}. Make it false while any values could still fit"
                )


def _extensions(both: Restatement, cases: list[Case], clock: Clock) -> Iterator[Sequence[int]]:
    """A search finds the auxiliaries' values, which the evaluator then checks."""
    model = Model()
    copies: dict[int, Expr] = {
        id(each): model.hidden_var(each.name, each.domain, boolean=each.boolean)
        for each in [*both.variables, *both.auxiliaries]
    }
    given = model.variables[: len(both.variables)]
    model.add(cast(Conditions, substitute(both.roots[1:], copies)), Table(given, Rows(cases)))
    return registry.backend(registry.LISTER).solutions(Job(model, clock))
