"""Flexible job shops in Brandimarte's layout. A / parts the lines."""

import re

import pytest
from samples import lines

import unriddle as u
from unriddle.models.flexible_job_shop.reading import read_shop

ROWS = "2 2 1 25 2 37 1 1 32 / 1 1 2 45"
JOBS = {"J1": [{"M1": 25, "M2": 37}, {"M1": 32}], "J2": [{"M2": 45}]}


@pytest.fixture
def shop(reading):
    return lambda text: reading(read_shop, lines(text))


@pytest.mark.parametrize("counts", ["2 2", "2 2 1", "2 2 1.33"])
def test_it_reads_alike_however_it_is_saved(shop, counts, resave):
    assert shop(resave(lines(f"{counts} / {ROWS}\n"))) == ([JOBS], [], [])


def test_the_mean_may_have_a_decimal_comma(shop):
    assert shop(f"2 2 1,33 / {ROWS}") == ([JOBS], [], [])


def test_a_table_of_numbers_is_still_a_table(shop):
    assert shop("1 1 #3 5 / 1 2 #4 6") == ([{"1": [{"#3": 5}, {"#4": 6}]}], [], [])


def test_machines_may_be_counted_from_0():
    result = u.solve(u.load("flexible-job-shop", lines("2 2 / 2 2 0 25 1 37 1 0 32 / 1 1 1 45")))
    assert (result.objective, result.solution["machine for J1 1"]) == (25 + 32, "M0")


def test_a_file_that_is_cut_short_or_goes_on_is_refused(shop):
    whole = lines(f"2 2 / {ROWS}")
    cuts = [whole[: gap.start()] for gap in re.finditer(r"\s", whole)]
    for spoilt in [*cuts, f"{whole} 1", f"{whole} 1 1 2", f"{whole}\n1 1 2 45"]:
        assert re.match(r"line \d+: ", shop(spoilt).errors[0]), spoilt


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 / 1 2 0 3 2 4", "line 2: there is no machine 2, .* are 0 to 1"),
        ("1 2 / 1 1 3 4", "line 2: there is no machine 3, .* are 1 to 2"),
        ("1 2 / 1 2 1 3 1 4", "line 2: step 1 names one machine twice"),
        ("1 2 / 2 0 1 1 4", "line 2: step 1 cannot have 0 machines"),
        ("1 2 / 1 1 1 4.5", "line 2: '4.5' is not a whole number"),
        ("1 2 / 1 1 1 -4", "line 2: a time cannot be -4"),
        (f"1 2 / {10**30} {10**30} 1 4", "line 2: this job is cut short"),
        ("2 1 2 / 0 1 / 1 0 5 / 1 1 6", "line 1: .* assembly shop, which is not read"),
        ("job,step,machine,time / 1,1,3 / 1,1,1,4", "line 2: there is nothing under 'time'"),
        ("desk,1,saw,3 / 1 1", "line 2: give a job"),
    ],
)
def test_what_is_refused(shop, text, message):
    (error,) = shop(text).errors
    assert re.match(message, error)
