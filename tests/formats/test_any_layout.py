"""A random instance in a random layout reads back; with any one line spoilt, it is loud."""

import random
import re
from typing import NamedTuple

import networkx as nx
import pytest
from samples import read_cages

from unriddle.formats.graphs import read_graph
from unriddle.formats.grids import read_grids
from unriddle.formats.lists import read_numbers
from unriddle.models.alphametic.equations import parse_equations, read_equations
from unriddle.models.flexible_job_shop.reading import read_shop
from unriddle.models.keypad import keypad
from unriddle.models.nonogram.reading import read_nonograms
from unriddle.models.roster import SHIFTS
from unriddle.models.roster import read as read_roster
from unriddle.models.sudoku.reading import read_sudokus
from unriddle.tasks.load.instances import values_in

SEEDS = range(150)
NAMES = ["Albany", "Boston", "C#", "F#", "Köln", "Москва", "n1", "n2", "x"]
LONG_NAMES = ["New York", "Room 1", "Room 2", "Room #3", "Troy, NY", "St. Louis", "A;B"]


class Written(NamedTuple):
    """`top` holds lines that are not data, and that a title may come above."""

    read: object
    instances: list
    data: list[str]
    top: tuple[str, ...] = ()
    takes_remarks: bool = True


def joined(cells, separator):
    needs_quotes = re.compile("[,;]" if separator.strip(" ") else "[,; ]")
    return separator.join(f'"{c}"' if needs_quotes.search(c) else c for c in map(str, cells))


def spelt(rng, number):
    return rng.choice([f"{number}"] * 3 + [f"{number}.0", f"{number:+}", f"{number:.4E}"])


def a_separator(rng):
    return rng.choice([" ", "  ", ",", ", ", ";", "\t"])


def numbers(rng):
    values = [rng.randint(-99, 99) for _ in range(rng.randint(4, 12))]
    width, separator = rng.choice([1, 3, 4]), a_separator(rng)
    cells = [spelt(rng, value) for value in values]
    data = [separator.join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return Written(read_numbers, [values], data, rng.choice([(), ("values",)]))


def values(rng):
    chosen = [rng.randint(1, 99) for _ in range(rng.randint(2, 5))]
    name = next(iter(keypad.signature.parameters))
    label, end = rng.choice(["", f"{name}=", f"{name} = "]), rng.choice(["", ","])
    data = [f"{label}{spelt(rng, value)}{end}" for value in chosen]
    return Written(
        lambda file: values_in(keypad, file, {}), chosen, data, rng.choice([(), (name,)])
    )


def cages(rng):
    cells = rng.sample([(r, c) for r in range(9) for c in range(9)], 12)
    chosen = [(rng.randint(3, 17), cells[at : at + 2]) for at in range(0, 12, 2)]
    first, between = rng.choice([(": ", " "), (",", ","), (" = ", "+"), ("\t", " "), (";", ";")])
    form = rng.choice(["r{}c{}", "R{}C{}"])
    data = [
        f"{total}{first}" + between.join(form.format(r + 1, c + 1) for r, c in inside)
        for total, inside in chosen
    ]
    return Written(read_cages, [chosen], data)


def edge_set(file):
    return {frozenset(map(str, edge)) for edge in read_graph(file).edges}


def a_graph(rng, size):
    graph = nx.gnm_random_graph(size, size, seed=rng.randrange(10**6))
    nx.add_cycle(graph, range(size))
    return [rng.sample(edge, 2) for edge in graph.edges]


def edge_list(rng):
    names = rng.sample(rng.choice([range(1, 50), NAMES, NAMES + LONG_NAMES]), 6)
    edges = [[names[end] for end in edge] for edge in a_graph(rng, 6)]
    separator, weighted = a_separator(rng), rng.random() < 0.4
    data = [joined(edge + [f"{rng.random():.2e}"] * weighted, separator) for edge in edges]
    heading = separator.join(["Source", "Target", "Weight"][: 2 + weighted])
    expected = {frozenset(map(str, edge)) for edge in edges}
    return Written(edge_set, [expected], data, rng.choice([(), (heading,)]))


def shuffled_table(rng, rows):
    """Its lines and its heading, with the columns in any order."""
    order, separator = rng.sample(range(len(rows[0])), len(rows[0])), a_separator(rng)
    heading, *data = (joined([row[at] for at in order], separator) for row in rows)
    return data, (heading,)


def shops(rng):
    names = [*LONG_NAMES, "Köln", "F#", "#A12"]
    jobs = {
        job: [{machine: rng.randint(1, 99) for machine in rng.sample(names, 2)} for _ in range(2)]
        for job in rng.sample(names, 2)
    }
    rows = [
        [job, number, machine, spelt(rng, time)]
        for job, steps in jobs.items()
        for number, step in enumerate(steps, 1)
        for machine, time in step.items()
    ]
    data, top = shuffled_table(rng, [["Job", "Step", "Machine", "Time"], *rows])
    # A remark after a name would be part of it.
    return Written(read_shop, [jobs], data, top, takes_remarks=top[0].endswith(("Step", "Time")))


def rosters(rng):
    people = rng.sample([*NAMES, *LONG_NAMES, "#4", "Nurse # 4"], 4)
    days, separator = ["Mon", "Tue", "Wed"], a_separator(rng)
    wishes = {name: {day: rng.choice([*SHIFTS, None]) for day in days} for name in people}
    case = rng.choice([str.lower, str.upper, str.title])
    rows = ([name, *(case(x or "-") for x in own.values())] for name, own in wishes.items())
    data = [joined(row, separator) for row in rows]
    return Written(read_roster, [wishes], data, (separator.join([case("name"), *days]),))


def dimacs(rng):
    edges, separator = [(a + 1, b + 1) for a, b in a_graph(rng, 7)], rng.choice(" \t")
    data = [separator.join(map(str, ["e", *edge])) for edge in edges]
    expected = {frozenset(map(str, edge)) for edge in edges}
    return Written(edge_set, [expected], [f"p edge 7 {len(edges)}", *data], ("c a graph",))


def a_grid(rng, height, width, largest):
    return [
        [
            rng.randint(1, largest) if c == r % width or rng.random() < 0.4 else 0
            for c in range(width)
        ]
        for r in range(height)
    ]


def rows_of(rng, grid, blanks):
    separator = rng.choice(["", " ", ",", ";", "\t"])
    blank = rng.choice([*blanks, *[""] * 3 * bool(separator.strip(" "))])
    return [separator.join(str(cell or blank) for cell in row) for row in grid]


def sudokus(rng):
    size = rng.choice([4, 6, 9])
    grids = [a_grid(rng, size, size, size) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.3:
        data = ["".join(str(cell or ".") for row in grid for cell in row) for grid in grids]
    else:
        data = rows_of(rng, [row for grid in grids for row in grid], ".0*_–")
    return Written(read_sudokus, grids, data)


def grids(rng):
    grid = a_grid(rng, *rng.choice([(2, 2), (3, 3), (3, 2), (5, 5), (2, 5), (6, 4)]), 9)
    for c in range(len(grid[0])):
        grid[0][c] = grid[0][c] or 1
    return Written(lambda file: read_grids(file, 0), [grid], rows_of(rng, grid, "._"))


def nonograms(rng):
    picture = ["".join(rng.choice("#.") for _ in range(5)) for _ in range(4)]
    rows, columns = (
        [[len(run) for run in re.findall("#+", "".join(line))] for line in lines]
        for lines in (picture, zip(*picture, strict=True))
    )
    separator = rng.choice([",", " ", ", ", "\t"])
    sections = [
        [name, *(separator.join(map(str, runs or [0])) for runs in clues)]
        for name, clues in rng.sample([("rows", rows), ("columns", columns)], 2)
    ]
    sizes = rng.choice([[], ["width 5", "height 4"], ["Height: 4", "Width: 5"]])
    return Written(read_nonograms, [(rows, columns)], sizes + sections[0] + sections[1])


def plain_equations(file):
    for text in read_equations(file):
        yield parse_equations(text)[0].spelt(str) if isinstance(text, str) else text


def equations(rng):
    words = [
        "".join(rng.choices("ABDEIOSX", k=rng.randint(2, 4))) for _ in range(rng.randint(2, 4))
    ]
    total, sign = "".join(rng.choices("ABDEIO", k=5)), rng.choice("+−×") if len(words) == 2 else "+"
    expected = f" {sign} ".replace("−", "-").join(words) + f" = {total}"
    *upper, last, total = map(rng.choice(["", " "]).join, [*words, total])
    rule = rng.choice("-_=─") * 6
    data = rng.choice([
        [f" {sign} ".join([*upper, last]) + f" = {total}{rng.choice(['', '.'])}"],
        [*upper, f"{sign} {last}", rule, total],
        [*upper, f"{last} {sign}", rule, total],
        [upper[0], *(f"{sign}{word}" for word in [*upper[1:], last]), f"= {total}"],
    ])  # fmt: skip
    return Written(plain_equations, [expected], data)


WRITERS = [
    numbers,
    values,
    cages,
    edge_list,
    shops,
    rosters,
    dimacs,
    sudokus,
    grids,
    nonograms,
    equations,
]


def saved(seed, top, data, takes_remarks):
    """The text of a file, and whether it has a title."""
    rng = random.Random(seed)
    title = rng.choice([[], [], ["# a comment"], ["Tuesday's homework sheet", ""]])
    indent, remark = rng.choice(["", "  "]), rng.choice(["", "", " # checked" * takes_remarks])
    lines = [*title, *top, *(indent + line + remark for line in data), *[""] * rng.randrange(3)]
    return rng.choice(["\n", "\r\n"]).join(lines), len(title) == 2


def spoilt(rng, line):
    """Ways in which no reader could accept the line, as a row, a name or anything else."""
    last = [match.start() for match in re.finditer(r"\w|[-−=─]", line)][-1]
    yield "oops!"
    yield f"{line} @ @ @, @, @; @; @\t@\t@"
    if re.search("[0-9]", line) and not re.search(r"[^\W\deErRcC]", line):
        first = re.search(r"\w|[-−=─]", line).start()
        yield from (f"{line[:at]}{rng.choice('lO@')}{line[at + 1 :]}" for at in (first, last))


@pytest.mark.parametrize("write", WRITERS)
def test_it_reads_back(reading, write):
    for seed in SEEDS:
        read, instances, data, top, takes_remarks = write(random.Random(seed))
        text, has_title = saved(seed, top, data, takes_remarks)
        found = reading(read, text)
        assert (found.instances, found.errors) == (instances, []), text
        expected = ["homework"] * has_title
        assert all(any(word in said for word in expected) for said in found.warnings), text


@pytest.mark.slow
@pytest.mark.parametrize("write", WRITERS)
def test_a_spoilt_line_is_loud(reading, write):
    for seed in SEEDS[:60]:
        read, instances, data, top, takes_remarks = write(rng := random.Random(seed))
        for place, line in enumerate(data):
            for slip in spoilt(rng, line):
                lines = [*data[:place], slip, *data[place + 1 :]]
                text, _ = saved(seed, top, lines, takes_remarks)
                found = reading(read, text)
                is_refused = found.errors or not found.instances
                is_loud = is_refused or any("homework" not in said for said in found.warnings)
                assert is_loud or found.instances == instances, text
