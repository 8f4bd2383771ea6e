"""What holds for every table: quoted cells, and # as data. A / parts the lines of a file."""

import csv
import io
import random

import pytest
from samples import edges, lines, read_cages

from unriddle.formats.lines import read_lines, read_verbatim
from unriddle.formats.lists import read_numbers
from unriddle.models.alphametic.equations import read_equations
from unriddle.models.flexible_job_shop.reading import read_shop
from unriddle.models.roster import read as read_roster
from unriddle.models.sudoku.reading import read_sudokus

PUZZLE = "123456" + "." * 30
GIVENS = [[1, 2, 3, 4, 5, 6]] + [[0] * 6] * 5


def people(file):
    return {name: [*wishes.values()] for name, wishes in read_roster(file).items()}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.filterwarnings("ignore:.*were read as one row")
def test_what_csv_writes_reads_back(separator, quoting):
    pieces = ["Ann", "#4", "No # 4", "C#", "a, b", "c; d", '6"', '"Bo"', "a\nb", "a\n\n# b", "50 %"]
    for seed in range(100):
        rng, file = random.Random(seed), io.StringIO()
        rows = [["one", "two", "three"], *(rng.choices(pieces, k=3) for _ in range(4))]
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
        found = read_lines(io.StringIO(file.getvalue(), newline=None), names=True)
        expected = [[cell.replace("\n", " ") for cell in row] for row in rows]
        assert [line.cells for line in found] == expected, file.getvalue()


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (
            people,
            'name,Mon,Tue,notes / Ann,early,early,"part time / until March" / Cy,late,late,',
            {"Ann": ["early", "early"], "Cy": ["late", "late"]},
        ),
        (people, 'name,"Mon / 4 Jan" / "Ann / Lee",off', {"Ann Lee": ["off"]}),
        (people, 'name,notes,Mon / Ann,"a “new, good” one",off', {"Ann": ["off"]}),
        (read_shop, 'job,notes,step,machine,time / a,"x /  / y",1,saw,3', {"a": [{"saw": 3}]}),
        (edges, 'from,to,notes / A,B,"see / C,  / later" / B,C,', ["A-B", "B-C"]),
        (read_numbers, 'value,notes / 5,"was / 7" / 3,', [5, 3]),
        (read_cages, 'sum,cells / 3,"r1c1 / r1c2"', [(3, [(0, 0), (0, 1)])]),
        (read_equations, 'puzzle,notes / TO + GO = OUT,"not / A + A = B"', "TO + GO = OUT"),
        (read_sudokus, f'puzzle,notes / {PUZZLE},"from / 1234"', GIVENS),
    ],
)
def test_a_quoted_cell_may_span_lines(reading, read, text, expected):
    assert reading(read, lines(text)) == ([expected], [], [])


@pytest.mark.parametrize(
    "rows", ['Ann,off,"part time / Bo,off,', 'Ann,off,"part time / Bo,off,"new" / Cy,off,']
)
def test_an_unclosed_quote_is_refused(reading, rows):
    [error] = reading(people, lines(f"name,Mon,notes / {rows}")).errors
    assert error.startswith('line 2: a " opens a cell here, and is not closed')


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (people, 'name,Mon,notes / Ann,off,"part time / Bo,off,is 6 ft 2" / Cy,off,'),
        (read_shop, 'desk,1,saw,3 / "bed,2,drill,2 / bed",3,booth,4'),
    ],
)
def test_two_stray_quotes_swallow_no_row_in_silence(reading, read, text):
    assert "lines 2 to 3 were read as one row" in reading(read, lines(text)).messages


def test_lines_keep_their_numbers_below_a_cell_that_spans_several(reading):
    assert "line 4: 'x'" in reading(read_numbers, lines('value,notes / 5,"a / b" / x,')).messages


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (
            people,
            "name,Mon,Tue / # Bo,off,off / #4,early,night / Nurse # 4,early,night",
            {"#4": ["early", "night"], "Nurse # 4": ["early", "night"]},
        ),
        (people, "name Mon / #on leave: Bo / #4 off / #A1 off", {"#4": ["off"], "#A1": ["off"]}),
        (people, "#,name,notes,Mon / 1,Ann,see # 4,off", {"Ann": ["off"]}),
        (people, "#draft / name,Mon / Ann,off # asked twice, nicely", {"Ann": ["off"]}),
        (read_shop, "#12,1,#3,5 / #12,1,Saw # B,4", {"#12": [{"#3": 5, "Saw # B": 4}]}),
        (read_shop, "Job # 4,1,saw,3", {"Job # 4": [{"saw": 3}]}),
        (read_shop, "a,1,saw,3 # or 4, at most / a,1,lab,5, # slow", {"a": [{"saw": 3, "lab": 5}]}),
        (read_shop, "#1 1 saw 5 #slow / b 1 saw 2 # a, b", {"#1": [{"saw": 5}], "b": [{"saw": 2}]}),
        (edges, "A,#1 / #1,B", ["#1-A", "#1-B"]),
        (edges, "#red #blue / #blue #tan", ["#blue-#red", "#blue-#tan"]),
        (edges, "A,B / B,Team #red", ["A-B", "B-Team #red"]),
        (edges, "A,Room # 1 / A,Room # 2", ["A-Room # 1", "A-Room # 2"]),
        (edges, "Hall 1,Hall 1 #2 / Hall 1,Hall #2B", ["Hall #2B-Hall 1", "Hall 1-Hall 1 #2"]),
        (edges, "T # A,T # B / T # B,T # C", ["T # A-T # B", "T # B-T # C"]),
        (edges, "A,B # near / B,C # far, by bus", ["A-B", "B-C"]),
        (edges, "1 2 #near / #my own edges today / 2 3 # Rome, Bari", ["1-2", "2-3"]),
        (edges, "p\tedge\t2\t1 / e\t1\t2 # the only one", ["1-2"]),
        (read_numbers, "id,value / #1,5 / # 2,6 / #3,7 # or so / #end", [5, 7]),
        (read_numbers, "notes,value / see # 4,5", [5]),
        (read_numbers, "#5 / 3 #4 / 2", [3, 2]),
        (read_sudokus, f"#1 {PUZZLE} / #{PUZZLE}", GIVENS),
        (read_sudokus, f"id,puzzle / #1,{PUZZLE} / # 2,{PUZZLE}", GIVENS),
    ],
)  # fmt: skip
def test_a_hash_is_data_wherever_it_can_be(reading, read, text, expected):
    assert reading(read, lines(text)) == ([expected], [], [])


def test_names_that_may_differ_only_by_a_remark_are_named(reading):
    assert "line 2: 'B # far' and 'B # near'" in reading(edges, "A,B # near\nC,B # far").messages


def test_a_text_may_start_with_a_hash():
    found = read_verbatim(["# colours", "#ff0000 # red"])
    assert [line.text for line in found] == ["", "#ff0000"]
