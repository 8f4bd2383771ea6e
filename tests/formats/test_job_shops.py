"""The layouts of JSPLIB and of Taillard. A / parts the lines."""

import re

import pytest
from samples import lines

from unriddle.models.job_shop.reading import read_job_shops

PAIRS = "2 3 / 1 30 2 20 3 7 / 3 4 1 0 2 15"
BARE = "2 3 / 30 20 7 / 4 0 15 / 1 2 3 / 3 1 2"
HEADING = "Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound"
TIMES, MACHINES = "Times / 30 20 7 / 4 0 15", "Machines / 1 2 3 / 3 1 2"
TAILLARD = f"{HEADING} / 2 3 840 398 65 57 / {TIMES} / {MACHINES}"
JOBS = {"J1": [("M1", 30), ("M2", 20), ("M3", 7)], "J2": [("M3", 4), ("M1", 0), ("M2", 15)]}


@pytest.fixture
def shop(reading):
    return lambda text: reading(read_job_shops, lines(text))


@pytest.mark.parametrize("text", [PAIRS, BARE, TAILLARD, f"2 3 / {MACHINES} / {TIMES}"])
def test_each_layout_reads_alike_however_it_is_saved(shop, text, resave):
    assert shop(text) == shop(resave(lines(text) + "\n")) == ([JOBS], [], [])


@pytest.mark.parametrize("text", [PAIRS, BARE, TAILLARD, "2 2 / 3 4 / 5 6 / 1 2 / 2 1"])
def test_a_file_that_is_cut_short_or_goes_on_is_refused(shop, text):
    whole = lines(text)
    cuts = [whole[: gap.start()] for gap in re.finditer(r"\s", whole)]
    for spoilt in [*cuts, f"{whole} 1", f"{whole} 1 2", f"{whole}\n{whole.splitlines()[-1]}"]:
        found = shop(spoilt)
        assert not found.instances and re.match(r"line \d+: ", found.errors[0]), spoilt


def test_machines_may_be_counted_from_0(shop):
    assert shop("1 2 / 1 5 0 6") == ([{"J1": [("M1", 5), ("M0", 6)]}], [], [])


def test_each_of_taillards_headings_starts_an_instance(shop):
    found = shop(f"{TAILLARD} / {TAILLARD[:-8]} / {TAILLARD}")
    assert (found.instances, len(found.errors)) == ([JOBS, JOBS], 1)


def test_jobs_of_any_length_are_in_doubt_unless_their_ends_are_marked(shop):
    jobs = {"J1": [("M0", 5)], "J2": [("M1", 2), ("M0", 3), ("M1", 4)], "J3": [("M1", 9)]}
    assert shop("3 2 / 0 5 -1 -1 / 1 2 0 3 1 4 -1 -1 / 1 9 -1 -1") == ([jobs], [], [])
    found = shop("3 3 / 0 5 / 1 2 0 3 1 4 0 1 / 1 9")
    assert len(found.instances) == 1 and "end each job's line with -1 -1" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no jobs here"),
        ("job,step,machine,time / desk,1,saw,3", "line 2: .*use flexible-job-shop"),
        ("2 2 1.5 / 1 1 1 3 / 1 1 2 4", "line 1: .*use flexible-job-shop"),
        ("3 9 / 1 1 1 3 / 1 2 2 4 1 5 / 1 1 3 2", "line 1: this has the layout of a .fjs file"),
        ("2 3 1 4 3 5 / 1 30 2 20 3 7 / 3 4 1 0 2 15", "line 1: start with a line of two numbers"),
        (f"{HEADING} / 2 3 840 398 65 57", "line 2: the jobs end after 0 of the 2"),
        ("ft06.txt", "line 1: .* put -f before it"),
        ("0 3", "line 1: this counts 0 jobs"),
        (PAIRS.replace("3 4", "0 4"), "line 2: there is no machine 3, .* are 0 to 2"),
        (PAIRS.replace("3 4", "4 4"), "line 3: there is no machine 4, .* are 1 to 3"),
        (PAIRS.replace("20", "-20"), "line 2: a time cannot be -20"),
        (PAIRS.replace("20", "2.5"), "line 2: '2.5' is not a whole number"),
        (PAIRS.replace("20", "2O"), "line 2: '2O' is not a whole number"),
        (PAIRS.replace("7", "7 -1 -1"), "line 3: give this job its steps and then -1 -1"),
        (BARE.replace("3 1 2", "3 1 1"), "line 5: name each machine once"),
        ("2 3 / 1 2 3 / 3 1 2 / 30 20 7 / 4 9 15", "line 4: there is no machine 30"),
        (TAILLARD.replace("Times", "processing times :"), "line 3: .*flow shops and open shops"),
        (f"{TAILLARD} / {TIMES}", "line 9: the times are given twice"),
    ],
)
def test_what_is_refused(shop, text, message):
    (error,) = shop(text).errors
    assert re.match(message, error)
