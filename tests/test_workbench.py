import itertools
import random
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import unriddle as u
from unriddle.models import killer_sudoku
from unriddle.models.golomb import golomb
from unriddle.models.graph_colouring import graph_colouring
from unriddle.models.nonogram import nonogram
from unriddle.models.queens import queens
from unriddle.models.sudoku import starting_grid, sudoku
from unriddle.models.zebra import zebra
from unriddle.solvers.backtrack import Backtrack


def test_unique():
    defaults = sudoku(), killer_sudoku.killer_sudoku(), nonogram(), zebra()
    assert [u.unique(model).status for model in defaults] == ["unique"] * 4
    assert u.unique(queens(3)).status == "none"
    mirrored = u.unique(golomb(4))
    assert {tuple(s["marks"]) for s in mirrored.solutions} == {(0, 1, 4, 6), (0, 2, 5, 6)}
    assert set(mirrored.differences) == {"marks[1]", "marks[2]"}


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


def test_generated_sudokus_are_minimal_repeatable_and_read_back(cli):
    text = cli("generate", "sudoku", "--seed", 1).stdout
    assert text == cli("generate", "sudoku", "--seed", 1, "--solver", "cpsat").stdout
    assert cli("unique", "sudoku", "-f", "-", "--solver", "cpsat", stdin=text).stdout.endswith(
        "unique\n"
    )
    givens = starting_grid(text, None)
    for r, c in itertools.product(range(9), repeat=2):
        fewer = [
            [0 if (i, j) == (r, c) else v for j, v in enumerate(row)]
            for i, row in enumerate(givens)
        ]
        assert (u.unique(sudoku(fewer)).status == "unique") == (fewer == givens)


def test_new_writes_a_puzzle_whose_test_passes_and_never_overwrites(cli):
    cli("new", "my-square")
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_my_square.py"], check=True)
    Path("my_square.py").unlink()
    Path("test_my_square.py").write_text("mine")
    assert "choose another name" in cli("new", "my-square", code=2).stderr
    assert (Path("my_square.py").exists(), Path("test_my_square.py").read_text()) == (False, "mine")


def test_colourings_that_differ_only_by_renaming_are_one():
    assert u.count(graph_colouring(nx.cycle_graph(5))) == 30 // 6
    assert u.count(graph_colouring(nx.petersen_graph())) == 120 // 6
    assert u.count(graph_colouring(nx.empty_graph(3))) == 1
    best = u.solve(graph_colouring(nx.mycielski_graph(6)))
    assert (best.status, best.objective) == ("optimal", 6)


def test_exported_cnf_has_one_assignment_for_each_solution(cli):
    formula = pytest.importorskip("pysat.formula")
    solvers = pytest.importorskip("pysat.solvers")
    cnf = formula.CNF(from_string=cli("export", "queens", 6, "--to", "dimacs").stdout)
    with solvers.Solver(bootstrap_with=cnf) as solver:
        assert len(list(solver.enum_models())) == 4
