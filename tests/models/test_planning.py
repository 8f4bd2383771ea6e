"""The roster, the job shop and the seating plan, against brute force."""

import itertools
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.flexible_job_shop import WORKSHOP, flexible_job_shop
from unriddle.models.flexible_job_shop.reading import read_shop
from unriddle.models.job_shop import PRINT_SHOP, job_shop
from unriddle.models.roster import SHIFTS, read, roster
from unriddle.models.seating import seating
from unriddle.pictures import Gantt, picture_of

WISHES = "name,Mon,Tue,Wed\nAnn,night,early,\nBo,off,off,late\nCy Lee,,off,night\nDee,off,,night\n"
SHOP = "job,step,machine,time\nA,1,saw,3\nA,1,big mill,4\nA,2,saw,2\nB,1,saw,4\nB,2,big mill,1\n"


def test_a_roster_gives_up_the_fewest_wishes(cli):
    Path("wishes.csv").write_text(WISHES)
    wishes = [line.split(",")[1:] for line in WISHES.splitlines()[1:]]

    def broken(plan):
        pairs = zip(itertools.chain(*wishes), itertools.chain(*plan), strict=True)
        return sum(wish not in ("", shift) for wish, shift in pairs)

    by_day = itertools.product(itertools.permutations(SHIFTS), repeat=3)
    plans = (list(zip(*days, strict=True)) for days in by_day)
    costs = [
        broken(p) for p in plans if all(("night", "early") not in itertools.pairwise(x) for x in p)
    ]
    # There are three days off to share, and four people would need one.
    cli("solve", "roster", "-f", "wishes.csv", "most_days=2", code=1)
    (record,) = cli("solve", "roster", "-f", "wishes.csv", "--json").records
    assert len(record["broken"]) == record["objective"] == min(costs)
    assert u.count(roster(read(WISHES.splitlines()))) == costs.count(min(costs))


def shortest_by_brute_force(jobs):
    """Every order of the steps, with every choice of machine, each as early as can be."""

    def finish(done, job_free, machine_free):
        options = [
            finish(done | {job: n + 1}, job_free | {job: end}, machine_free | {machine: end})
            for job, n in done.items()
            for machine, time in (jobs[job][n].items() if n < len(jobs[job]) else ())
            for end in [max(job_free.get(job, 0), machine_free.get(machine, 0)) + time]
        ]
        return min(options, default=max(job_free.values(), default=0))

    return finish(dict.fromkeys(jobs, 0), {}, {})


@pytest.mark.parametrize("jobs", [read_shop(SHOP.splitlines()), dict([*WORKSHOP.items()][:3])])
def test_a_job_shop_is_as_short_as_can_be_and_has_a_chart(jobs):
    result = u.solve(flexible_job_shop(jobs))
    assert result.objective == shortest_by_brute_force(jobs)
    assert picture_of(result.solution).svg().count("<rect") == 1 + sum(map(len, jobs.values()))


@pytest.mark.parametrize(
    "jobs",
    [
        dict([*PRINT_SHOP.items()][1:3]),
        {"a": [(0, 3), (1, 2), (0, 1)], "b": [(1, 4), (0, 2)], "c": [(1, 1)]},
    ],
)
def test_a_job_shop_with_no_choice_of_machine_is_as_short_as_can_be(jobs):
    result = u.solve(job_shop(jobs))
    steps = {job: [dict([step]) for step in steps] for job, steps in jobs.items()}
    assert result.objective == shortest_by_brute_force(steps)
    assert [*result.solution["start"]] == [(j, n + 1) for j in jobs for n in range(len(jobs[j]))]
    assert picture_of(result.solution).svg().count("<rect") == 1 + sum(map(len, jobs.values()))


@pytest.mark.parametrize("jobs", [{}, {"a": [("saw", -1)]}, {"a": [{"saw": 3}]}, [[(0, 3)]]])
def test_a_job_shop_shows_what_it_takes(jobs):
    with pytest.raises(u.ModelError, match="as in"):
        job_shop(jobs)


def test_a_chart_has_numbered_machines_in_order():
    solution = u.solve(job_shop({"a": [("M10", 1), ("M9", 1), ("M0", 1)]})).solution
    assert [x[:3] for x in picture_of(solution).text().splitlines()[:3]] == ["M0 ", "M9 ", "M10"]


def test_a_seating_plan_counts_each_way_to_divide_the_guests_once():
    def partitions(guests):
        for rest in partitions(guests[1:]) if guests else ():
            yield [{guests[0]}, *rest]
            yield from (
                [*rest[:n], rest[n] | {guests[0]}, *rest[n + 1 :]] for n in range(len(rest))
            )
        if not guests:
            yield []

    def together(pair, tables):
        return any(set(pair) <= table for table in tables)

    friends = ["ac", "cd", "ef", "dg", "be"]
    scores = [
        [len(tables), sum(not together(pair, tables) for pair in friends)]
        for tables in partitions("abcdefg")
        if max(map(len, tables)) <= 3 and together("ab", tables) and not together("cd", tables)
    ]
    model = seating(3, list("abcdefg"), ["ab"], ["cd"], friends)
    assert u.solve(model).objectives == min(scores)
    assert u.count(model) == scores.count(min(scores))


@pytest.mark.filterwarnings("ignore:line 1")
@pytest.mark.parametrize(("text", "reader"), [(WISHES, read), (SHOP, read_shop)])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t").replace("\n", "\r\n\r\n"),
        lambda text: "Week 12,,,\n,,,\n" + text,
        lambda text: "Our plan for the week\n" + text.replace(",", ", "),
        lambda text: text.replace("off", "OFF").replace("B,1,saw", "B,1,Saw").replace("B,2", "b,2"),
    ],
)
def test_a_file_reads_alike_however_it_is_saved(text, reader, resave):
    assert reader(resave(text).splitlines()) == reader(text.splitlines())


@pytest.mark.parametrize(
    ("reader", "text", "advice"),
    [
        (read, WISHES.replace("late", "lat"), "line 3: 'lat' is no shift. Did you mean 'late'"),
        (read, WISHES + "ann,,,", "line 6: ann is listed twice"),
        (read, WISHES + "Eli,,,,off", "line 6: the heading has only 3 days"),
        (read, WISHES.partition("\n")[2], "line 1: this should be a heading"),
        (read, WISHES.replace("Wed", "Mon"), "line 1: a day is named twice"),
        (read, "name Mon Tue\nAnn off\nBo - off", "line 2: give Ann a word for each"),
        (read, "", "no roster"),
        (read_shop, SHOP + "B,2,big mill,5", "line 7: step 2 of B has a time on big mill already"),
        (read_shop, SHOP + "B,3,saw,1.5", "line 7"),
        (read_shop, SHOP + "B,3,saw,-1", "line 7: a time cannot be -1"),
        (read_shop, "Job,Resource,Operation,Hours\n1,1,1,3", "line 1: a heading must name four"),
        (read_shop, "A,1,saw\nA,2,saw,3", "line 1: give a job"),
    ],
)
def test_a_bad_file_gets_its_line_and_a_fix(reader, text, advice):
    with pytest.raises(u.ModelError, match=advice):
        reader(text.splitlines())


def test_a_column_of_notes_is_no_day():
    text = "id,Name,Mon,Notes\n1,Ann,off,part time\n2,Bo,,"
    assert read(text.splitlines()) == {"Ann": {"Mon": "off"}, "Bo": {"Mon": None}}


def test_a_chart_stacks_what_overlaps_and_keeps_text_as_text():
    chart = Gantt({"<crew>": [("a&b", 0, 3), ("c", 1, 1), ("nothing", 2, 0)], "idle": []})
    assert chart.text().splitlines() == [
        "<crew> [a&b       ]",
        "       ····[c ]····",
        "idle   ············",
        "       0          3",
    ]
    assert "&lt;crew&gt;" in chart.svg() and "a&amp;b" in chart.svg()
    assert len(Gantt({"m": [("a", 0, 10**50), ("b", 10**50, 1)]}).text()) < 200
