from functools import partial

from unriddle import Model, ModelError, Solution, cardinality, count_of, implies, puzzle
from unriddle.models.roster.reading import Wishes, read_wishes
from unriddle.pictures import Board

SHIFTS = ["early", "late", "night", "off"]
WARD = """
name, Mon,   Tue,   Wed,   Thu,  Fri,   Sat, Sun
Ann,  early, early, ,      ,     ,      off, off
Bo,   night, early, ,      off,  ,      ,
Cy,   off,   ,      late,  late, ,      off,
Dee,  ,      ,      off,   ,     night, off, off
Eli,  early, ,      ,      ,     off,   ,    off
"""

read = partial(read_wishes, shifts=SHIFTS)
WISHES = read(WARD.splitlines())


def draw(solution: Solution, wishes: Wishes) -> Board:
    days = list(next(iter(wishes.values())))
    rows = [[name, *row] for name, row in zip(wishes, solution["shift"], strict=True)]
    return Board([[" ", *days], *rows])


@puzzle(read=read, draw=draw)
def roster(wishes: Wishes = WISHES, cover: int = 1, most_days: int = 5) -> Model:
    """Staff the early, late and night shifts of each day, and grant as many wishes as can be.

    Args:
        wishes: For each person, a dict from each day to the shift that they would like, or None.
        cover: How many people each shift needs.
        most_days: The most days in a row that anyone may work.

    In a file, write a heading that names the days, and then a row for each person. A cell holds the
    shift that they would like: `early`, `late`, `night` or `off`, in any letter case. For no wish,
    leave it empty, or write `-`, `.`, `?` or `any`.

    - A column is a day if it is headed by a weekday, a date or a number, or if it holds shifts.
      Days follow one another from left to right. A weekday that comes again is `Mon (2)`.
    - A column such as `id` or `notes` is skipped. So is any other, such as `Phone`, with a warning.
      But if it is empty, and the days have names that the reader does not know, it is a day, with a
      warning.
    - Weekdays or dates down the side are refused. So is a later heading for other days: add those
      as columns of the first.
    - A second line of the heading, such as `Date,4 Jan,5 Jan`, is skipped, as is the same heading
      again.
    - A row of totals, or a note such as `Last updated 3 Jan`, is skipped with a warning.
    - Any other row with a name and no wishes is a person. You get a warning if it is set apart,
      names a group, or differs from the other names in its digits or letter case. Write `-` under a
      day to silence that.

    So a note such as `Bank Holiday` is read as a person: start your notes with `# `.

    The answer is the array `shift`.

    >>> from unriddle import solve
    >>> solve(roster({name: {"Mon": "early"} for name in ("Ann", "Bo", "Cy")})).objective
    2
    """
    days = list(next(iter(wishes.values()), {}))
    if not days or most_days < 0 or any(list(row) != days for row in wishes.values()):
        raise ModelError("give each person the same days, at least one; and most_days of 0 or more")

    model = Model()
    shift = model.enum_array("shift", (len(wishes), len(days)), SHIFTS)
    for day, staff in zip(days, shift.T, strict=True):
        needs = {"early": cover, "late": cover, "night": cover}
        model.add(cardinality(staff, needs), label=f"{day} is covered")
    for name, own in zip(wishes, shift, strict=True):
        for n, (day, wish) in enumerate(wishes[name].items()):
            if n > 0:
                model.add(implies(own[n - 1] == "night", own[n] != "early"))
            if n >= most_days:
                model.add(count_of(own[n - most_days : n + 1], "off") >= 1)
            if wish is not None:
                model.prefer(own[n] == wish, label=f"{name} would like {wish} on {day}")
    return model
