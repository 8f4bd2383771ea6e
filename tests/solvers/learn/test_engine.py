"""Optimising, listing and assumptions, on models that are large enough to need restarts."""

import itertools
import random

import networkx as nx
import pytest

import unriddle as u
from unriddle.core.domain import Domain
from unriddle.lowering.flat import Flat
from unriddle.lowering.provable import lower_provably
from unriddle.lowering.views import view_of
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.runtime.clock import Clock
from unriddle.solvers.learn import Learn
from unriddle.solvers.learn.engine import Engine
from unriddle.solvers.learn.network import Network
from unriddle.solvers.learn.redundant import Redundant
from unriddle.solvers.learn.search import UNFINISHED, UNSATISFIABLE, Search
from unriddle.solvers.learn.store import BOUND, EVENT, TRUE
from unriddle.solvers.learn.turns import Turns
from unriddle.solvers.protocol import Incumbent


def pigeons(count):
    """One hole too few, in clauses alone, so that only search can tell."""
    model = u.Model()
    sits = model.bool_array("sits", (count, count - 1))
    model.add(u.any_of(row) for row in sits)
    model.add(~(a & b) for hole in sits.T for a, b in itertools.combinations(hole, 2))
    return model


@pytest.mark.slow
def test_it_lists_each_solution_once_while_it_forgets_clauses():
    engine = Learn()._engine(u.Job(queens(11)))
    found = list(map(tuple, engine.solutions()))
    assert len(found) == len(set(found)) == 2680
    assert engine.search.clauses.learnt < engine.search.conflicts / 2


@pytest.mark.slow
def test_a_long_proof_keeps_a_bounded_number_of_clauses():
    engine = Learn()._engine(u.Job(pigeons(14)))
    engine.search.run(60_000)
    assert engine.search.conflicts >= 60_000 > 4 * engine.search.clauses.learnt


@pytest.mark.parametrize("shown", [[], [0], [5, 2], [0, 1, 2, 3]])
def test_projection(shown):
    boards = [
        board
        for board in itertools.permutations(range(7))
        if all(abs(board[i] - board[j]) != j - i for i, j in itertools.combinations(range(7), 2))
    ]
    found = [[each[i] for i in shown] for each in Learn().solutions(u.Job(queens(7), over=shown))]
    assert sorted(map(tuple, found)) == sorted({tuple(b[i] for i in shown) for b in boards})


def test_a_projection_does_not_visit_the_hidden_solutions(m):
    x, hidden = m.int_var("x", 0, 5), m.int_array("hidden", 30, 0, 10**6)
    m.add(sum(hidden) == 1000 * x + 7)
    assert u.count(m, over=[x], solver="learn", time_limit=60) == 6


@pytest.mark.parametrize("seed", range(5))
def test_cores_conflict_and_answers_do_not_depend_on_earlier_questions(seed, m):
    rng, graph = random.Random(seed), nx.gnm_random_graph(8, 12, seed)
    colour = m.int_array("colour", 8, 0, 2)
    m.add(colour[a] != colour[b] for a, b in graph.edges)
    proper = [
        c
        for c in itertools.product(range(3), repeat=8)
        if all(c[a] != c[b] for a, b in graph.edges)
    ]

    def can_hold(assumed):
        return any(all(c[node] == value for node, value in assumed) for c in proper)

    job = u.Job(m, listener=(events := []).append)
    ask, shorter = Learn(checking=True).incremental(job), 0
    for _ in range(60):
        assumed = [(node, rng.randrange(3)) for node in rng.choices(range(8), k=rng.randint(1, 5))]
        values = ask(assumed)
        assert (values is not None) == can_hold(assumed)
        if values is None:
            core = [each for each in events if isinstance(each, u.Core)][-1].assumptions
            assert set(core) <= set(assumed) and not can_hold(core)
            shorter += len(core) < len(assumed)
        else:
            assert tuple(values) in proper and all(values[n] == value for n, value in assumed)
    assert shorter


def test_what_is_learnt_answers_the_same_question_at_once():
    model = pigeons(7)
    strict = model.with_rules([])
    switch = strict.bool_var("switch")
    strict.add(u.implies(switch, condition) for condition in model.conditions)
    job = u.Job(strict)
    ask = Learn().incremental(job)
    assert ask([(switch.index, 1)]) is None
    conflicts = job.stats["conflicts"]
    assert ask([(switch.index, 1)]) is None
    assert job.stats["conflicts"] == conflicts > 50
    assert ask([(switch.index, 0)]) is not None


def test_it_goes_on_after_a_time_limit():
    job = u.Job(pigeons(8))
    ask, deadline = Learn().incremental(job), job.clock.deadline
    job.clock.deadline = 0
    with pytest.raises(u.LimitReached):
        ask([])
    job.clock.deadline = deadline
    assert ask([]) is None


def test_no_bound_is_above_the_optimum():
    events, model = [], golomb(8)
    *_, best = Learn().improve(u.Job(model, listener=events.append))
    bounds = [event.cost for event in events if isinstance(event, u.Bound)]
    assert u.Solution(model, best)[model.objective] == 34
    assert bounds == sorted(set(bounds)) and 0 < bounds[-1] <= 34


def test_it_proves_that_the_solution_of_another_is_optimal():
    known = Incumbent([0, 1, 4, 10, 18, 23, 25], 25)
    assert not list(Learn().improve(u.Job(golomb(7), incumbent=known)))


def test_a_wide_objective_takes_few_solutions(m):
    x, y = m.int_var("x", 0, 10**15), m.int_var("y", 0, 10**15)
    m.add(3 * x + 7 * y <= 10**15 + 1, x <= 2 * y)
    m.search([x, y], "input_order", "min")
    m.maximize(x)
    found = list(Learn().improve(u.Job(m)))
    most = max(
        n
        for n in range(2 * 10**15 // 13 - 9, 2 * 10**15 // 13 + 9)
        if 3 * n + 7 * -(-n // 2) <= 10**15 + 1
    )
    assert found[-1][0] == most and len(found) < 300


def test_a_cycle_of_precedences_is_not_followed_across_a_vast_range(m):
    x, on = m.int_array("x", 4, 0, 10**17), m.bool_array("on", 4)
    m.add(u.implies(on[i], x[i] < x[(i + 1) % 4]) for i in range(4))
    assert u.count(m, over=on, solver="learn:checking=true", time_limit=60) == 15


@pytest.mark.parametrize(
    ("select", "choose", "first"),
    [
        ("input_order", "max", (3, 2, 1)),
        ("input_order", "median", (1, 0, 2)),
        ("first_fail", "max", (3, 2, 1)),
        ("anti_first_fail", "max", (2, 1, 3)),
        ("smallest", "max", (2, 1, 3)),
        ("input_order", "split", (0, 1, -1)),
    ],
)
def test_it_starts_with_the_models_own_search(m, select, choose, first):
    xs = [m.int_var("a", 0, 3), m.int_var("b", 0, 2), m.int_var("c", -1, 3)]
    m.add(u.all_different(xs))
    m.search(xs, select, choose)
    assert u.solve(m, solver="learn").solution.assignment == first


def test_free_search_takes_over_from_a_hopeless_order():
    model = pigeons(30)
    x, y, z = model.bool_array("xyz", 3)
    model.add(x != y, y != z, z != x)
    model.search(model["sits"], "input_order", "max")
    assert u.solve(model, solver="learn", time_limit=60).status == "unsatisfiable"


def test_numbers_past_60_bits_are_declined(m):
    m.add(m.int_var("x", 0, 2**61) > 5)
    with pytest.raises(u.Declined, match="62 bits"):
        u.solve(m, solver="learn")


@pytest.mark.parametrize("most", [100, 10**17])
def test_a_value_in_the_middle_of_a_range_is_chosen_at_once(most):
    def first(choose, seed=0):
        model = u.Model()
        model.search([model.int_var("x", 0, most)], choose=choose)
        return u.solve(model, solver="learn", seed=seed, time_limit=60).solution["x"]

    assert first("median") == most // 2
    assert 10 < sum(first("random", seed) < most // 2 for seed in range(50)) < 40


@pytest.mark.parametrize(
    "rules",
    [
        lambda x, y: [u.all_different(x[:200]), x[:200] < 200, *(each < y for each in x[:100])],
        lambda x, y: [u.all_different(x), x[:590] == range(590)],
        lambda x, y: [u.no_overlap(x, [1] * 600), x[:300] == range(300)],
    ],
    ids=["matching", "Hall intervals", "timetable"],
)
def test_reasons_for_many_inferences_take_little_room(m, rules):
    m.add(rules(m.int_array("x", 600, 0, 10**6), m.int_var("y", 0, 100)))
    store = Learn()._engine(u.Job(m)).store
    assert len(store.reasons) < 10 * 600**2


def test_values_that_fixed_terms_take_get_no_literals(m):
    givens = [m.int_var(f"given{value}", value, value) for value in range(6)]
    x, y = m.int_array("xy", 2, 0, 9)
    m.add(u.all_different([*givens, x, y + 2]))
    network = Learn()._engine(u.Job(m)).network
    assert sorted(network.value_literals[x.index]) == [6, 7, 8, 9]
    assert sorted(network.value_literals[y.index]) == [4, 5, 6, 7, 8, 9]


def test_the_time_limit_is_kept_while_taken_values_are_removed(m):
    m.add(u.all_different([m.int_var("given", 3, 3), *m.int_array("x", 5, 0, 9)]))
    flat, job = lower_provably(m, Clock()), u.Job(m)
    job.clock.deadline = 0
    with pytest.raises(u.LimitReached):
        Engine(job, flat, lambda domains: pytest.fail("it went on to posting"), True)


def test_fixed_terms_may_take_every_value_of_another(m):
    givens = [m.int_var(f"given{value}", value, value) for value in range(3)]
    m.add(u.all_different([m.int_var("x", 0, 2), *givens]))
    assert u.solve(m, solver="learn").status == "unsatisfiable"


@pytest.mark.parametrize("count", [1, 40])
def test_idle_redundant_propagators_take_little_of_the_work_however_many_they_are(m, count):
    m.add(u.all_different(row) for row in m.int_array("x", (count, 5), 0, 4))
    store = Learn()._engine(u.Job(m)).store
    idle = [each for each in store.propagators if isinstance(each, Redundant)]
    assert len(idle) == count
    store.level = 1  # None rests at the root.

    def share_taken():
        before, by_others = store.work, 0
        for _ in range(20_000):
            store.work += 1000
            by_others += 1000
            assert all(each.propagate(store) for each in idle)
        return 1 - by_others / (store.work - before)

    share_taken()  # They find out that they are idle.
    assert 0 < share_taken() < 0.05


@pytest.mark.parametrize(
    ("in_conflict", "guided", "tried"), [(True, False, 1), (True, True, 0), (False, False, 0)]
)
def test_only_a_value_that_was_in_a_conflict_is_tried_true_first(in_conflict, guided, tried):
    network = Network([Domain.between(0, 1), Domain.between(0, 9)], lambda: None)
    network.declare(Flat(network.domains), None)
    own, value, store = view_of(0), network.equals(1, 7), network.store
    activity = Search(network, [], TRUE).activity
    activity.guided = guided
    for boolean in [own, value] if in_conflict else []:
        activity.bump(boolean, 1)
    while activity.decide():
        pass
    assert (store.hi(own), store.lo[value], store.hi(value)) == (0, tried, tried)


def test_forgetting_clauses_keeps_the_decisions_and_their_reasons():
    search = Learn()._engine(u.Job(pigeons(8))).search
    while search.run(37) == UNFINISHED and search.conflicts < 1000:
        store, times = search.store, range(0, search.store.now, EVENT)

        def reasons(store=store, times=times):
            for time in times:
                start = store.top
                store.explain_event(time, store.trail[time + BOUND])
                yield {
                    each for each in store.literals_since(start) if store.root[each[0]] < each[1]
                }
                store.top = start

        before, level, learnt = list(reasons()), store.level, search.clauses.learnt
        search.clauses.reduce(store)
        assert (list(reasons()), store.level) == (before, level)
        assert search.clauses.learnt < learnt
    assert search.conflicts > 100 and search.run(10**6) == UNSATISFIABLE


@pytest.mark.parametrize(("glue", "least", "most"), [(2, 0.65, 0.75), (12, 0.1, 0.2)])
def test_the_stated_order_gets_more_turns_if_its_clauses_have_less_glue(glue, least, most):
    turns, stated = Turns(), 0
    for number in range(1, 201):
        stated += not turns.is_free
        turns.note_conflict(12 if turns.is_free else glue)
        turns.begin_next(1000 * number, True)
    assert least < stated / 200 < most
