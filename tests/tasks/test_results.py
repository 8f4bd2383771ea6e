import contextvars
import html
from xml.etree import ElementTree

import pytest
from samples import TRIPLES

import unriddle as u
from unriddle.fuzzing import fuzz
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku
from unriddle.runtime.clock import ctrl_c_is_a_stop, progress_listener


def test_results_print_at_any_size_and_are_true_only_with_a_solution():
    model = u.Model()
    x = model.int_var("x", 10**5000, 10**5000)
    model.maximize(x)
    assert repr(u.solve(model)).count("0" * 5000) == 4
    assert repr(10**5000 * x + 1).startswith("(1000")
    assert u.solve(model)
    model.add(x < 0)
    assert not u.solve(model)


def test_keys_and_pairs_print_at_any_size(m):
    m.int_var("x", 10**5000, 10**5000 + 1)
    assert repr(u.marginals(m)).count("0" * 4999) == 2
    assert repr(u.unique(m)).count("0" * 4999) == 4


class Denier(u.Backend):
    name = "denier"

    def solutions(self, job):
        return iter(())


def test_a_result_is_true_only_for_what_its_name_says(m, x):
    one, none = m.copy(), m.copy()
    one.add(x == 1)
    none.add(x[0] > 2)
    pair, stopped = ["backtrack", "exhaustive"], {"time_limit": 0}
    true = [
        *(u.solve(m), u.solutions(m), u.unique(one), u.check(none, pair), u.explain(none)),
        *(u.trials(m, "backtrack", 1), u.compare(m, pair, repeats=1), u.solve(u.Model()).solution),
    ]
    false = [
        *(u.solve(none), u.solutions(none), u.unique(m), u.unique(none), u.unique(one, **stopped)),
        *(u.check(m, ["backtrack"]), u.check(m, ["backtrack", Denier()], shrink=False)),
        *(u.explain(m, **stopped), u.trials(none, "backtrack", 1)),
        u.compare(m, ["backtrack", Denier()], repeats=1),
        u.compare(m, pair, repeats=1, **stopped),
    ]
    assert [bool(result) for result in true + false] == [True] * len(true) + [False] * len(false)


def test_asking_whether_there_are_solutions_loses_none(m, x):
    listing = u.solutions(m)
    assert listing and listing
    assert sorted(tuple(solution[x]) for solution in listing) == TRIPLES
    (closed := u.solutions(m)).close()
    assert list(closed) == []


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda: u.solve(golomb(9), on_solution=lambda _: True), "stopped: "),
        (lambda: u.solve(golomb(4)), "optimal"),
        (lambda: u.unique(queens(6)), "multiple solutions: another differs in q[0]"),
        (lambda: u.explain(queens(1)), "unique"),
        (lambda: u.check(queens(4), ["backtrack", "frontier"]), "agree: compared solutions"),
        (lambda: u.trials(queens(4), "backtrack", 2), "2 of 2 runs succeeded"),
    ],
)
def test_a_notebook_shows_the_status_beside_the_picture(result, words):
    texts = ElementTree.fromstring(result()._repr_svg_()).itertext()
    assert words in "".join(texts).replace("\xa0", " ")


@pytest.mark.parametrize("to", ["text", "svg"])
def test_a_picture_of_the_clues_never_leaves_one_out(to):
    @u.puzzle
    def diagonal(given=False):
        model = sudoku(size=4)
        model.add(u.all_different(model["grid"].diagonal()), [model["grid"][0, 0] == 3] * given)
        return model

    added_to = sudoku(size=4)
    assert u.export(diagonal(), to) == u.export(added_to, to)
    added_to.add(added_to["grid"][0, 0] == 3)
    for model in added_to, diagonal(given=True):
        with pytest.raises(u.ModelError, match=r"would leave out .*grid\[0, 0\] == 3"):
            u.export(model, to)


def test_a_stop_is_in_the_text_the_dict_and_the_notebook():
    for verb in u.solve, u.unique, u.explain, u.hint, u.steps, u.grade, u.trials:
        result = verb(queens(30), time_limit=0)
        assert not result and not result.interrupted
        assert "stopped: the time limit was reached" in str(result).splitlines()[-1]
        assert result.to_dict()["status"] == "stopped" and "stopped" in result._repr_html_()


def test_ctrl_c_is_told_from_a_stop_with_the_same_words(m, x):
    class Stopping(u.Backend):
        def solutions(self, job):
            raise self.error

    def stopped_by(error):
        Stopping.error = error
        ctrl_c_is_a_stop.set(True)
        return [verb(m, solver=Stopping()) for verb in (u.solve, u.unique, u.explain, u.grade)]

    for error, expected in (KeyboardInterrupt(), True), (u.LimitReached("interrupted"), False):
        results = contextvars.copy_context().run(stopped_by, error)
        assert {(x.status, x.reason, x.interrupted) for x in results} == {
            ("stopped", "interrupted", expected)
        }


def test_a_listing_looks_finished_only_when_it_is(m, x):
    listing = u.solutions(m)
    assert (next(listing), listing.status) == (listing.solution, "stopped")
    assert len(listing.to_dict()["solutions"]) == len(TRIPLES) - 1
    assert (listing.status, listing.count) == ("solved", len(TRIPLES))
    (closed := u.solutions(m)).close()
    for unfinished in closed, u.solutions(m, 0), u.solutions(m, time_limit=0):
        assert unfinished.to_dict()["status"] == unfinished.to_dict()["status"] == "stopped"


def test_a_comparison_is_a_table_in_a_notebook_and_names_stay_text():
    shown = u.compare({"<b>4</b>": queens(4)}, ["backtrack"], repeats=1)._repr_html_()
    cells = [cell.text for cell in ElementTree.fromstring(shown).iter("td")]
    assert cells[:4] == ["<b>4</b>", "backtrack", "complete", "2"]


def test_steps_are_their_page_in_a_notebook():
    result = u.steps(u.load("zebra"))
    assert html.unescape(result._repr_html_().split('srcdoc="')[1].split('"')[0]) == result.html()


def test_a_function_that_returns_a_number_can_say_who_answered(m, x):
    stats = {}
    assert u.count(m, solver="exhaustive", stats=stats) == stats["candidates"] == len(TRIPLES)
    assert stats["solver"] == "exhaustive"


def test_a_comparison_prints_a_bound_of_any_size():
    model = u.Model()
    model.maximize(model.int_var("x", 10**5000, 10**5000))
    result = u.compare(model, ["backtrack"], repeats=1)
    assert "backtrack" in str(result)
    cells = [cell.text for cell in ElementTree.fromstring(result._repr_html_()).iter("td")]
    assert cells.count("1" + "0" * 5000) == 2  # The answer, and the bound.


def test_a_notebook_shows_that_the_summary_was_cut_short():
    def endless(solutions):
        raise u.LimitReached

    @u.puzzle(summarise=endless)
    def digit():
        model = u.Model()
        model.prefer(model.int_var("x", 0, 9) > 9)  # So that there is text below the picture.
        return model

    picture = u.solve(digit())._repr_html_().partition("</svg>")[0]
    assert "stopped" in picture and "optimal" not in picture


def test_trials_with_no_runs_print_no_empty_histogram():
    assert str(u.trials(queens(30), time_limit=0)).split("\n")[0].split()[:2] == ["solver", "runs"]


def test_marginals_have_the_keys_of_any_result(m, x):
    assert u.marginals(m).to_dict().keys() >= u.BaseResult().to_dict().keys()


def test_ctrl_c_keeps_the_faults_that_the_fuzzer_had_found():
    def interrupt(progress):
        if int(progress.split()[0]) >= 8:
            raise KeyboardInterrupt

    def campaign(in_a_terminal):
        ctrl_c_is_a_stop.set(in_a_terminal)
        progress_listener.set(interrupt)
        return fuzz([Denier()], models=100)

    found = contextvars.copy_context().run(campaign, True)
    assert (found.status, found.interrupted, bool(found)) == ("stopped", True, False)
    assert 8 <= found.models < 100 and found.faults
    with pytest.raises(KeyboardInterrupt):
        contextvars.copy_context().run(campaign, False)
