"""A job shop is never read with its columns in the wrong order. A / parts the lines."""

import re

import pytest
from samples import lines

import unriddle as u
from unriddle.models.flexible_job_shop import flexible_job_shop
from unriddle.models.flexible_job_shop.reading import read_shop

ROWS = "desk,1,saw,3 / desk,2,big mill,4"
SPACED = 'desk 1 saw 3 / desk 2 "big mill" 4'
JOBS = {"desk": [{"saw": 3}, {"big mill": 4}]}


@pytest.fixture
def shop(reading):
    return lambda text: reading(read_shop, lines(text))


def test_jobs_numbered_with_a_hash_are_scheduled(shop):
    text = "job,step,machine,time / desk,1,saw,3 / desk,3,saw,3 / #12,1,saw,5 / #13,1,saw,4"
    [jobs], errors, warnings = shop(text)
    assert (u.solve(flexible_job_shop(jobs)).objective, errors, warnings) == (3 + 3 + 5 + 4, [], [])


@pytest.mark.parametrize(
    "text",
    [
        f"Job ID,Step #,Machine name,Time (min) / {ROWS}",
        "# a note / " * 12 + "machine,job,op,duration / saw,desk,1,3 / big  mill,desk,2,4",
        "job|step|machine|time / -|-|-|- / " + ROWS.replace(",", "|"),
        f"# job, step, machine, time / {ROWS}",
        ",0,1,2,3 / 0,desk,1,saw,3 / 1,desk,2,big mill,4",
        ",0,1,2,3 / 7,desk,2,big mill,4 / 2,desk,1,saw,3",
        f"0,1,2,3 / {ROWS}",
    ],
)
def test_a_heading_is_understood(shop, text):
    assert shop(text) == ([JOBS], [], [])


@pytest.mark.parametrize(
    "heading",
    [
        *(f"{x},Machine,Step,Job" for x in ("Minutes", "Hours", "Time Taken", "Run time")),
        *(f"{x},machine,step,job" for x in ("time_min", "proc_time", "length")),
        "Time,Resource,Step,Job",
        "Time,Machine,Task,Job",
        "Time,Machine,Step,Task",
        "time,machine,op_id,job,notes,id",
    ],
)
def test_three_known_columns_tell_the_fourth(shop, heading):
    assert shop(f"{heading} / 4,big mill,2,desk / 3,saw,1,desk") == ([JOBS], [], [])


@pytest.mark.parametrize(
    ("heading", "ending"),
    [
        ("Job,Step,Resource,Minutes", "no machine or time. Not understood: 'Resource', 'Minutes'"),
        ("Auftrag,Maschine,Schritt,Dauer", "'Auftrag', 'Maschine', 'Schritt', 'Dauer'"),
        ("job,step,machine,setup,run", "no time. Not understood: 'setup', 'run'"),
        ("job,step,machine,notes", "no time. Not understood: 'notes'"),
        ("job,machine,time", "This has no step"),
    ],
)
def test_a_refused_heading_is_told_what_it_lacks(shop, heading, ending):
    assert shop(f"{heading} / {ROWS}").errors[0].endswith(ending)


@pytest.mark.parametrize("row", ['a,1,saw,"1,400"', "a;1;saw;1 400", "a;1,0;saw;1400,00"])
def test_a_spreadsheet_may_have_formatted_a_time(shop, row):
    assert shop(row) == ([{"a": [{"saw": 1400}]}], [], [])


def test_a_data_frame_may_have_spelt_a_name_as_a_decimal(shop):
    assert shop("a,1,7,3 / a,2,7.0,4") == ([{"a": [{"7": 3}, {"7": 4}]}], [], [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"job,step,machine,time / {ROWS} / Total,,,7", "4: 'Total,,,7'"),
        (f"job,step,machine,time / {ROWS} / Total,2,2,7", "4: 'Total,2,2,7'"),
        (f"job,step,machine,time / ,,,min / {ROWS}", "2: 'min'"),
        ("1. desk,1,saw,3 / 2. desk,2,big mill,4", "1: the numbers of this list"),
        (f"{SPACED} / Updated 3 Jan 2027", "3: 'Updated 3 Jan 2027' was taken"),
        (f"Updated 3 Jan 2027 / {SPACED}", "1: 'Updated 3 Jan 2027' was taken"),
        (f"{SPACED} / Last updated 3 January 2027", "3: 'Last updated 3 January 2027' was"),
        (f"job step machine time / {SPACED} / Page 1 of 2", "4: 'Page 1 of 2' was taken"),
        (
            "job,step,operation,machine,time / desk,1,cut,saw,3 / desk,2,bore,big mill,4",
            "1: the column 'operation' is not used",
        ),
        (f"job,quantity,machine,time / {ROWS}", "1: the column 'quantity' was read as the steps"),
        (f"Week 3 / Job,Step,Machine,Minutes / {ROWS}", "1: 'Week 3' was taken"),
        (f"{ROWS} / Last updated 3 Jan,,,", "3: 'Last updated 3 Jan'"),
    ],
)
def test_a_doubt_is_named(shop, text, warning):
    found = shop(text)
    assert (found.instances, found.errors) == ([JOBS], [])
    assert f"line {warning}" in found.messages


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("0 3 1 2 / 1 4 0 1 / 0 2 1 5", "line 1: .*pairs of a machine and a time"),
        ("0,1,2,3 / 0,2,1,4 / 1,1,2,5", "line 1: this was read as a step"),
        (f"{SPACED} / Monday 4 January 2027", "line 3: this was read as a step"),
        (f"{SPACED} / Version 2 of 3", "line 3: this was read as a step"),
        (f"{ROWS} / #desk,3,saw,1", "line 3: '#desk' was read as a name"),
    ],
)
def test_another_reading_is_named(text, warning):
    with pytest.warns(UserWarning, match=warning):
        read_shop(text.split(" / "))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 2 / 0 3 1 2 / 1 4 0 1 / 0 2 1 5", "line 2: .* JSPLIB, use job-shop"),
        ("instance ft03 / 3 2 / 0 3 1 2 / 1 4 0 1 / 0 2 1 5", "line 3: .* JSPLIB, use job-shop"),
        ("# job,machine,step,time / 1,3,1,3 / 1,1,2,4", "line 1: if this is the heading"),
        ("a;1;saw;1,400", "line 1: '1,400' is not a whole number"),
        ("2 1 1 3 1 2 4 / 1 1 2 4", "line 1: give a job.* starts with the line JOBS MACHINES"),
        ("Auftrag,Maschine,Schritt,Dauer / 1,2,1,3 / 1,1,2,4", "line 1: a heading must name"),
        ("Plan / ordre machine étape durée / 1 2 1 3", "line 2: a heading must name"),
        (",Auftrag,Maschine,Schritt,Dauer / 0,1,2,1,3 / 1,1,1,2,4", "line 1: a heading must name"),
        (f"{ROWS} / desk,3,#N/A,1", "line 3: '#N/A' stands for a missing value"),
    ],
)
def test_what_is_refused(shop, text, message):
    assert re.search(message, shop(text).errors[0])


@pytest.mark.parametrize(("first", "second"), [("01", "1"), ("M1", "M01"), ("säge", "sage")])
def test_machines_that_are_spelt_nearly_alike_are_two(shop, first, second):
    assert shop(f"a,1,{first},3 / a,2,{second},4") == (
        [{"a": [{first: 3}, {second: 4}]}],
        [],
        [f"line 2: {second!r} and {first!r} are two names: if not, spell them alike"],
    )
