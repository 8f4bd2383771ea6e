"""One harness holds every propagator of `backtrack` to its constraint's meaning.

It posts one constraint on random domains, and then narrows and restores them at random. At each
step the domains must keep every solution that brute force finds, and once they are all fixed they
must be one. A constraint with `@examples` is tried unasked; anything else gets a line in `OTHERS`.
"""

import itertools
import math
import random

import networkx as nx
import pytest

import unriddle as u
from unriddle.constraints.base import EXAMPLES
from unriddle.fuzzing.examples import with_terms_replaced
from unriddle.fuzzing.structured import AIMS, Structured
from unriddle.lowering import lower
from unriddle.lowering.flat import Linear
from unriddle.lowering.presolve import Presolve
from unriddle.runtime.clock import Clock
from unriddle.solvers.backtrack.network import Network
from unriddle.solvers.backtrack.posting import POSTERS, post
from unriddle.solvers.backtrack.store import Propagator, Store

KITE = nx.Graph([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)])


def on_edges(*conditions):
    return dict(zip(KITE.edges, conditions, strict=True))


OTHERS = {
    "sum": lambda x, y, z: 2 * x - 3 * y + z <= 1,
    "equation": lambda x, y, z: 2 * x + y == z,
    "disequation": lambda x, y, z: x + y != z,
    "precedence": lambda x, y, z: x + 1 <= y,
    "shift": lambda x, y, z: x + 1 == y,
    "difference": lambda x, y, z: x != y + 1,
    "clause": lambda x, y, z: u.any_of([x == 1, y > 0, u.one_of(z, [-1, 1, 3])]),
    "product": lambda x, y, z: x * y == z,
    "square": lambda x, y, z: x * x == y,
    "lookup": lambda x, y, z: u.element([y, 2, z], x) == 1,
    "long lists": lambda x, y, z: u.lex_less([x, y, z, 1], [z, 1, x, y]),
    "connected": lambda x, y, z: u.connected(KITE, [x > 0, y > 0, z != 1, y < 2]),
    "acyclic": lambda x, y, z: u.acyclic(KITE, [x > 0, y > 0, z > 0, True]),
    "forest": lambda x, y, z: u.acyclic(KITE, edges=on_edges(x > 0, y > 0, z > 0, x < 2, y != 0)),
    "sizes": lambda x, y, z: u.component_sizes(
        KITE, {0: x, 3: 2}, edges=on_edges(y > 1, z > 1, y == 0, z < 1, x > 1)
    ),
    "one each": lambda x, y, z: u.component_sizes(
        KITE, {0: x, 3: 1}, [x > 0, y > 1, z > 1, True], one_each=True
    ),
}
USES = [
    lambda condition, flag: condition,
    lambda condition, flag: ~condition,
    lambda condition, flag: u.implies(flag, condition),
    lambda condition, flag: flag == condition,
]
FUNCTIONS = {function.__name__: function for function, _, _ in EXAMPLES}


def random_model(name, rng):
    model = u.Model()

    def variable(near):
        if isinstance(near, bool):
            return model.bool_var(f"b{len(model.variables)}")
        if len(model.variables) >= 5:
            return near
        # A far value makes a domain too wide for one machine word, which has its own code.
        candidates = [*range(near - 2, near + 3), *[near + 70] * (rng.random() < 0.2)]
        values = rng.sample(candidates, rng.randint(1, 4)) + [near] * (rng.random() < 0.8)
        return model.int_var(f"x{len(model.variables)}", values=values)

    if name in OTHERS:
        condition = OTHERS[name](variable(1), variable(1), variable(1))
    else:
        function, arguments, value = rng.choice([e for e in EXAMPLES if e[0] is FUNCTIONS[name]])
        made = function(*with_terms_replaced(function, arguments, variable))
        condition = made if made.boolean else made == value
    model.add(rng.choice(USES[:1] + USES)(condition, model.bool_var("flag")))
    return model


def can_be_completed(store):
    """Whether the variables that the lowering added can take values too."""
    var = next((var for var in store.vars if var.size > 1), None)
    for value in var.values() if var else ():
        store.push()
        completed = store.fix(var, value) and store.propagate() and can_be_completed(store)
        store.pop()
        if completed:
            return True
    return var is None


def explore(store, variables, solutions, rng, consistent, depth=0):
    """`solutions` are those that fit the decisions made so far."""
    if not consistent:
        assert not solutions, "it failed, though there is a solution"
        return
    for solution in solutions:
        assert all(map(lambda var, value: var.has(value), variables, solution)), "it lost a value"
    unfixed = [place for place, var in enumerate(variables) if var.size > 1]
    if not unfixed:
        assert bool(solutions) == can_be_completed(store), "it accepted a false solution"
        return
    before, place = [var.values() for var in store.vars], rng.choice(unfixed)
    var, value = variables[place], rng.choice(variables[place].values())
    decisions = [
        (store.fix, lambda v: v == value),
        (store.remove, lambda v: v != value),
        (store.at_most, lambda v: v <= value),
        (store.at_least, lambda v: v >= value),
    ]
    for narrow, fits in rng.sample(decisions, 2) if depth < 4 else decisions[:1]:
        store.push()
        kept = [solution for solution in solutions if fits(solution[place])]
        explore(store, variables, kept, rng, narrow(var, value) and store.propagate(), depth + 1)
        store.pop()
        assert before == [var.values() for var in store.vars], "backtracking did not undo it"


def hold_to_meaning(model, rng, presolve=None):
    holds = u.evaluator(u.all_of(model.conditions), model.variables)
    solutions = [s for s in itertools.product(*(v.domain for v in model.variables)) if holds(s)]
    flat = lower(model, POSTERS, Clock(), None, presolve)
    network = Network(flat, Store(lambda: None, 0))
    consistent = post(network, flat)
    explore(network.store, network.vars[: len(model.variables)], solutions, rng, consistent)


@pytest.mark.parametrize("name", [*FUNCTIONS, *OTHERS])
def test_propagation_keeps_every_solution_and_accepts_no_other(name):
    for seed in range(60):
        rng = random.Random(seed)
        hold_to_meaning(random_model(name, rng), rng)


def presolved_models():
    """Those for which presolve makes primitives of its own, and that are small enough."""
    cases = [
        Structured(seed)
        for seed in range(330)
        if list(AIMS)[seed % len(AIMS)] in ("sums", "tables")
    ]
    models = [case.model for case in cases if case.model.objective is None]
    return [each for each in models if math.prod(x.domain.size for x in each.variables) < 5000]


def test_what_presolve_makes_is_propagated_as_faithfully():
    for seed, model in enumerate(presolved_models()):
        hold_to_meaning(model, random.Random(seed), Presolve())


def test_every_propagator_is_tried():
    def kinds(base):
        return {k for sub in base.__subclasses__() for k in {sub, *kinds(sub)}}

    tried = set()
    plain = itertools.product([*FUNCTIONS, *OTHERS], range(60))
    flats = [lower(random_model(name, random.Random(n)), POSTERS, Clock()) for name, n in plain]
    flats += [lower(model, POSTERS, Clock(), None, Presolve()) for model in presolved_models()]
    for flat in flats:
        post(network := Network(flat, Store(lambda: None, 0)), flat)
        tried.update(*(type(each).__mro__ for each in network.store.propagators))
    assert kinds(Propagator) <= tried


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda store, x: True, "accepted a false solution"),
        (lambda store, x: store.remove(x, x.hi), "lost a value|though there is a solution"),
    ],
)
def test_the_harness_notices_a_fault(monkeypatch, fault, message):
    def poster(network, linear):
        return fault(network.store, network.vars[linear.variables[0]])

    monkeypatch.setitem(POSTERS, Linear, poster)
    with pytest.raises(AssertionError, match=message):
        for seed in range(60):
            hold_to_meaning(random_model("precedence", rng := random.Random(seed)), rng)
