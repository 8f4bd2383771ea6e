import itertools
import random
import sys

import pytest

import unriddle as u
from unriddle.models import killer_sudoku
from unriddle.models.sudoku import starting_grid, sudoku
from unriddle.solvers.backtrack import Backtrack


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["auto", "cpsat", "sat", "exhaustive"])
@pytest.mark.parametrize("seed", range(12))
def test_explanations_match_brute_force(solver, seed):
    pytest.importorskip("pysat" if solver == "sat" else "os")
    rng, model, tests = random.Random(seed), u.Model(), {}
    x = model.int_array("x", 3, 0, 2)
    for clue in "abcdef":
        i, j, k = rng.randrange(3), rng.randrange(3), rng.randrange(3)
        tests[clue] = rng.choice([
            lambda v, i=i, k=k: v[i] == k,
            lambda v, i=i, j=j, k=k: v[i] + v[j] >= k + 1,
            lambda v, i=i: v[i] != v[i - 1],
        ])  # fmt: skip
        model.add(tests[clue](x), label=clue)

    def count(clues):
        return sum(all(tests[c](v) for c in clues) for v in itertools.product(range(3), repeat=3))

    result, every = u.explain(model, solver=solver), set(tests)
    assert result.status == ["unsatisfiable", "unique", "multiple"][min(count(every), 2)]
    if result.status == "unsatisfiable":
        assert not count(result.conflict)
        assert all(count(set(result.conflict) - {clue}) for clue in result.conflict)
        by_size = (
            [[*d] for d in itertools.combinations(tests, n) if count(every - {*d})]
            for n in range(7)
        )
        assert sorted(result.repairs) == next(filter(None, by_size))
    if result.status == "unique":
        assert result.redundant == [clue for clue in tests if count(every - {clue}) == 1]
        assert count(result.sufficient) == 1
        assert all(count(set(result.sufficient) - {clue}) > 1 for clue in result.sufficient)


def test_rules_that_conflict_alone_are_named_by_line():
    model = u.Model()
    x = model.int_var("x", 0, 9)
    line = sys._getframe().f_lineno
    model.add(x > 5)
    model.add(x != 7)
    model.add(x < 3)
    model.add(x == 1, label="clue")
    result = u.explain(model)
    assert (result.rules, result.repairs) == (
        [f"{__file__}:{line + 1}", f"{__file__}:{line + 3}"],
        [],
    )


class Rationed(Backtrack):
    """Answers so many questions, and then runs out of time."""

    def __init__(self, questions):
        super().__init__()
        self.questions = questions

    def incremental(self, job):
        oracle, asked = super().incremental(job), itertools.count(1)

        def ask(assumed):
            if next(asked) > self.questions:
                raise u.LimitReached
            return oracle(assumed)

        return ask


def two_clues_in_conflict_among(harmless):
    model = u.Model()
    x = model.int_var("x", 0, 9)
    for clue in range(harmless):
        model.add(x != clue + 10, label=f"harmless {clue}")
        if clue == harmless // 3:
            model.add(x < 3, label="small")
    model.add(x > 5, label="large")
    return model


def test_explaining_takes_far_fewer_questions_than_there_are_clues():
    result = u.explain(two_clues_in_conflict_among(1000), solver=Rationed(100))
    assert (result.repairs, result.conflict) == ([["small"], ["large"]], ["small", "large"])


def test_an_explanation_cut_short_is_stopped_and_keeps_its_repairs():
    model = two_clues_in_conflict_among(6)
    results = [u.explain(model, solver=Rationed(questions)) for questions in range(30)]
    stopped = [result for result in results if result.status != "unsatisfiable"]
    assert {(result.status, *result.conflict) for result in stopped} == {("stopped",)}
    assert stopped[-1].repairs == results[-1].repairs == [["small"], ["large"]]


def test_a_wrong_given_and_a_mistyped_cage_are_among_the_repairs():
    givens, answer = starting_grid(None, None), u.solve(sudoku()).solution["grid"]
    givens[8][8] = wrong = answer[8][8] % 9 + 1
    assert [f"r9c9 = {wrong}"] in u.explain(sudoku(givens)).repairs
    (total, cells), *others = killer_sudoku.EXAMPLE
    assert [f"cage r1c1 = {total + 1}"] in u.explain(
        killer_sudoku.killer_sudoku([(total + 1, cells), *others])
    ).repairs
