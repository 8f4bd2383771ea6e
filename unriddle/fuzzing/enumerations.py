"""Variables with named values, and random conditions on them."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable
from typing import Any

import unriddle as u

from .paired import Paired, apply, call, chosen, fixed, listed
from .patterns import LETTERS

_NAMES: list[object] = ["red", "green", None, ("a", 1), 2]


def named_variable(rng: random.Random, model: u.Model, name: str, size: int) -> Paired:
    """It is declared alone, or as the only item of an array or a dictionary."""
    values = rng.sample(rng.choice([_NAMES, LETTERS]), min(size, len(_NAMES)))
    declare: list[Callable[[], Any]] = [
        lambda: model.enum_var(name, values),
        lambda: model.enum_array(name, 1, values)[0],
        lambda: model.enum_dict(name, ["key"], values)["key"],
    ]
    term = rng.choice(declare)()
    return Paired(term, term.value)


def on_names(rng: random.Random, variables: list[Paired], test: Paired) -> Paired:
    """A condition on some of the variables. It may depend on the condition `test` too."""
    x, y = rng.choice(variables), rng.choice(variables)
    if rng.random() < 0.3:
        x = chosen(test, x, rng.choice(variables))
    xs = listed([x, *rng.choices(variables, k=rng.randint(0, 3))])
    names = list(x.expr.enumeration.codes)
    some = rng.sample(names, rng.randint(1, len(names)))
    costs, times = {name: rng.randint(-2, 2) for name in names}, rng.randint(0, 2)
    compare = rng.choice([operator.eq, operator.ne])
    makers: list[Callable[[], Paired]] = [
        lambda: apply(compare, compare, x, fixed(some[0])),
        lambda: apply(compare, compare, x, y),
        lambda: call(u.one_of, x, fixed(some)),
        lambda: call(u.value_precedence, xs, fixed(some)),
        lambda: apply(lambda v: u.element(costs, v) > 0, lambda v: costs[v] > 0, x),
        lambda: apply(lambda vs: u.count_distinct(vs) == 2, lambda vs: len(set(vs)) == 2, xs),
        lambda: call(u.all_different, xs, ignoring=fixed(some[1:])),
        lambda: call(u.cardinality, xs, fixed({some[0]: range(times, 3)})),
    ]
    return rng.choice(makers)()
