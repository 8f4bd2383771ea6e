"""Which rows of a roster are people, and which columns are days. A / parts the lines."""

import pytest
from samples import lines

from unriddle.models.roster import read

TABLE = "name,Mon,Tue / Ann,early,off / Bo,,late"
WISHES = {"Ann": {"Mon": "early", "Tue": "off"}, "Bo": {"Mon": None, "Tue": "late"}}


@pytest.fixture
def roster(reading):
    return lambda text: reading(read, lines(text))


@pytest.mark.parametrize(
    "footer",
    [
        "Last updated 3 Jan,,",
        "Last updated,3 Jan,",
        "Approved by Jane",
        "Stand: 3. Januar,,",
        "2027-01-03,,",
        "Total,1,2",
        "Staff,1,1",
        "Summe,,",
        "On duty,1,2",
        ",1,2",
        "early,1,0",
        "Nurses,,",
        "* subject to change,,",
        "Page 1 of 1,,",
    ],
)
def test_a_note_or_a_total_is_no_person(roster, footer):
    found = roster(f"{TABLE} / {footer}")
    assert (found.instances, found.errors) == ([WISHES], [])
    assert "line 4" in found.messages and "taken for a note" in found.messages


@pytest.mark.parametrize(
    "row", ["Ward Three,,", "see Jane,,", "Rev 2,,", ",, / Entwurf,,", "Doctors,,", "Key:,off,off"]
)
def test_a_row_that_is_unlike_the_others_is_named(roster, row):
    assert "was read as a person" in roster(f"{TABLE} / {row}").messages


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("Thomas,,", "Thomas"),
        ("Cy", "Cy"),
        ("Mary Jane,,", "Mary Jane"),
        ("Cy Peters,,", "Cy Peters"),
        ("Ana de los Santos García López,,", "Ana de los Santos García López"),
        ("Cy Lee,off, / Jo van Dam,,", "Jo van Dam"),
        ("#4,off, / #5,,", "#5"),
        ("Ward Three,-,", "Ward Three"),
    ],
)
def test_a_person_need_have_no_wish(roster, rows, name):
    [wishes], errors, warnings = roster(f"{TABLE} / {rows}")
    assert (wishes[name], errors, warnings) == ({"Mon": None, "Tue": None}, [], [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("name,Mon,Tue,Phone / Ann,early,off, / Bo,,late,", "1: the column 'Phone'"),
        ("name,Phone 2,Mon,Tue / Ann,555 0100,early,off / Bo,-,,late", "1: the column 'Phone 2'"),
        ("name,Mon,Mon notes,Tue / Ann,early,,off / Bo,,,late", "1: the column 'Mon notes'"),
        ("Role,Name,Mon,Tue / chef,Ann,early,off / chef,Bo,,late", "1: the column 'Role'"),
        ("name,Mon,Tue,Total / Ann,early,off,1 / Bo,,late,1", "1: the column 'Total'"),
        ("name,Mon,Tue, / Ann,early,off,new / Bo,,late,", "2: 'new' is under no heading"),
        (f"Ward 3,,Week 12 / {TABLE}", "1: 'Ward 3,,Week 12' was taken for a title"),
        ("name,Mon,Tue / ,4 Jan,5 Jan / Ann,early,off / Bo,,late", "2: '4 Jan' was taken"),
        ("My staff rota / name Mon Tue / Ann early off / Bo - late", "1: 'My staff rota'"),
    ],
)
def test_what_is_left_out_is_named(roster, text, warning):
    found = roster(text)
    assert (found.instances, found.errors) == ([WISHES], [])
    assert f"line {warning}" in found.messages


@pytest.mark.parametrize(
    "text",
    [
        "id,Nom,Mon,Tue / 1,Ann,early,off / 2,Bo,,late",
        ",,Mon,Tue / ,Ann,early,off / ,Bo,,late",
        "name,Mon,Tue / Ann,early,off / name,Mon,Tue / Bo,,late",
        "name,Mon,Tue / Date,4 Jan,5 Jan / Ann,early,off / Bo,,late",
        "name,Mon,Tue / Date,4,5 / Ann,early,off / NAME,MON,TUE / Date,4,5 / Bo,,late",
        "Day,Mon,Tue / Ann,early,off / Bo,,late",
        "Mon Tue / Ann early off / Bo - late",
        "| name | Mon | Tue | / |-|-|-| / | Ann | early | off | / | Bo | | late |",
        "First name,Last name,Mon,Tue / Ann,,early,off / ,Bo,,late",
    ],
)
def test_the_names_are_found(roster, text):
    assert roster(text) == ([WISHES], [], [])


@pytest.mark.parametrize(
    ("heading", "days"),
    [
        ("Mo,Di,Mi", None),
        ("31 Jan,1 Feb,Day 3", None),
        ("T,W,T", ["T", "W", "T (2)"]),
        ("Mon,Tue,Wed,Thu,Fri,Mon", ["Mon", "Tue", "Wed", "Thu", "Fri", "Mon (2)"]),
    ],
)
def test_a_day_need_have_no_wish(roster, heading, days):
    [wishes], errors, warnings = roster(f"name,{heading} / Ann,off")
    assert ([*wishes["Ann"]], errors, warnings) == (days or heading.split(","), [], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,Pon,Wt,Phone / Ann,off,off,", "line 1: the column 'Phone' was read as a day"),
        ("name,Mon,Tue,Usual / Ann,off,off,late", "line 1: the column 'Usual' was read as a day"),
        ("name,Fri,Mon,Thu,Tue / Ann,off", "line 1: the days are out of order"),
        (f"{TABLE} / #Cy,off,off", "line 4: '#Cy' was read as a name"),
    ],
)
def test_a_doubt_is_named(roster, text, message):
    assert message in roster(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("day,Ann,Bo / Mon,early,off / Tue,off,late", "line 1: the days run down the side"),
        (f"{TABLE} / name,Wed,Thu / Cy,off,off", "line 4: this is a heading for other days"),
        (f"{TABLE} / name,Wed, / Cy,off,", "line 4: this is a heading for other days"),
        (f"{TABLE} / Week 2,11 Jan,12 Jan / Cy,off,off", "line 4: this is a heading for other"),
        (f"{TABLE} / ,11 Jan,12 Jan / Cy,off,off", "line 4: this is a heading for other days"),
        ("name,1,2 / Ann,off,off / name,3,4 / Cy,off,off", "line 3: this is a heading for other"),
        ("Date,Ann,Bo / 1,off,late / 2,late,off", "line 1: the days run down the side"),
        ("Day,Ann,Mo,Cy / 1,off,late,off / 2,late,off,off", "line 1: the days run down the side"),
        ("Date,Mo,Sam / 4 Jan,off,late / 5 Jan,late,off", "line 1: the days run down the side"),
        ("name,date,shift / Ann,4 Jan,off / Bo,5 Jan,off", "line 1: the days run down the side"),
        (f"{TABLE} / Staff,Sr,Cz / Cy,off,off", "line 4: this is a heading for other days"),
        (",Ann,Mo,Sam / 4 Jan,off,off,off / 5 Jan,off,off,off", "line 1: the days run down"),
        (f"{TABLE} / Cy,M,S / Di,off,off", "line 4: 'M' is no shift"),
        (f"{TABLE} / #REF!,off,off", "line 4: '#REF!' stands for a missing value"),
        (f"{TABLE} / Cy,#N/A,off", "line 4: '#N/A' is no shift"),
        (f"{TABLE} / Cy,1,2", "line 4: '1' is no shift"),
        ("name,day,shift / Ann,Mon,early / Bo,Tue,off", "line 1: the days run down the side"),
        (f"{TABLE} / Cy;early;late", "line 4: 'Cy;early;late' holds a shift"),
        (f"{TABLE} / Cy: early, late", "line 4: 'Cy: early' holds a shift"),
        ("name,Mon / Total,3", "line 1: there is nobody below this heading"),
    ],
)
def test_what_is_refused(roster, text, message):
    assert message in roster(text).errors[0]


def test_a_first_name_among_full_names_is_a_person(roster):
    wishes = {"Ann Lee": {"Mon": "off"}, "Bo": {"Mon": None}}
    assert roster("name,Mon / Ann Lee,off / Bo,") == ([wishes], [], [])


@pytest.mark.parametrize("corner", ["Date", "When", ""])
@pytest.mark.parametrize("day", ["2027-01-0{}", "{} Jan", "0{}/01/2027", "{}.1.", "Day {}"])
def test_dates_down_the_side_are_no_people(roster, corner, day):
    rows = " / ".join(f"{day.format(number)},early,late,night" for number in (4, 5))
    assert "line 1: the days run down the side" in roster(f"{corner},Ann,Bo,Cy / {rows}").errors[0]


@pytest.mark.parametrize("heading", ["name,Pon,Wt", ",Pon,Wt", "Day,Mon,Tue"])
@pytest.mark.parametrize(
    "people", [["1", "2"], ["D1", "E2"], ["Jan", "May"], ["Mo", "Sam", "Ann"], ["Sam"]]
)
def test_people_may_be_named_as_days_could_be(roster, heading, people):
    [wishes], errors, warnings = roster(" / ".join([heading, *(f"{x},off,off" for x in people)]))
    assert ([*wishes], errors, warnings) == (people, [], [])
