"""What a report of an experiment holds: its tables, its figures and their captions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from ...crosscheck.experiments.judging import Judged, grouped
from ...crosscheck.experiments.runs import TASKS, Run
from ...crosscheck.experiments.scores import (
    VIRTUAL_BEST,
    Score,
    Share,
    contenders_in,
    score_of,
    scores,
    shares,
    virtual_best,
)
from ...pictures import plots
from ...pictures.documents import Document, Section
from ...pictures.plots.results import Course, Results
from ...pictures.tables import Strong, Table
from ...pictures.wording import plural, without_folders
from .rows import rows_of, settings_in_words, table_of

_MEANINGS = (
    "PAR2 is the mean time, where an unsolved instance counts as twice the limit. Borda is the "
    "MiniZinc Challenge's score. The virtual best takes the best back end for each instance."
)
_BY_PROBLEM = {
    "solved": ("Solved by problem", "How many instances of each problem were solved."),
    "par2": ("PAR2 by problem", "PAR2 on each problem, in seconds. Less is better."),
    "borda": ("Borda by problem", "The Borda score on each problem. More is better."),
}
_CAPTIONS = {
    "cactus": "How many instances each back end solves, if each may take so long.",
    "scatter": "Each point is an instance, with its median times. The best back end by Borda score "
    "is across, and is the faster one above the diagonal.",
    "anytime": "How far the best objective so far is from the best that any run found. With no "
    "solution, the gap is 100%.",
    "progress": "The best objective so far, and the bound, on the first seed.",
}


@dataclass
class Standings:
    """The scores on some instances, of the contenders that they share."""

    instances: Sequence[Judged]
    #: Contenders to score even if they have no run here, so that the parts add up to the whole.
    entered: Sequence[str] = ()

    @cached_property
    def scores(self) -> dict[str, Score]:
        return scores(
            self.instances, [*dict.fromkeys([*self.entered, *contenders_in(self.instances)])]
        )

    @cached_property
    def best(self) -> list[list[Share]]:
        return [virtual_best(each, list(self.scores)) for each in self.instances]

    @cached_property
    def runs(self) -> list[Run]:
        return [run for each in self.instances for runs in each.runs.values() for run in runs]

    def by_problem(self) -> dict[str, Standings]:
        problems = grouped(self.instances, lambda each: each.first.problem)
        return {name: Standings(instances, [*self.scores]) for name, instances in problems.items()}

    def cells(self, figure: str) -> dict[str, str]:
        """One figure of each score, and of the virtual best, with the best in bold."""
        values = {name: getattr(score, figure) for name, score in self.scores.items()}
        _, write, choose = _FIGURES[figure]
        best, cells = write(choose(values.values())), {x: write(y) for x, y in values.items()}
        if len(set(cells.values())) > 1:
            cells = {name: Strong(text) if text == best else text for name, text in cells.items()}
        if len(cells) > 1 and figure != "borda":
            cells[VIRTUAL_BEST] = write(getattr(score_of(self.best), figure))
        return cells

    def table(self) -> Table:
        columns = {heading: self.cells(figure) for figure, (heading, *_) in _FIGURES.items()}
        ranked = sorted(self.scores, key=lambda name: -self.scores[name].borda)
        rows = (
            {"back end": name} | {heading: cells.get(name) for heading, cells in columns.items()}
            for name in ranked + [VIRTUAL_BEST] * (len(ranked) > 1)
        )
        return Table(rows, right=columns)


def _three_figures(seconds: float) -> str:
    return f"{seconds:.0f}" if seconds >= 99.95 else f"{seconds:#.3g}"


#: Each one's heading, how it is written, and which is best.
_FIGURES: dict[str, tuple[str, Callable[[float], str], Callable[[Iterable[float]], float]]] = {
    "solved": ("solved", lambda solved: f"{solved:.2f}".rstrip("0").rstrip("."), max),
    "par2": ("PAR2 (s)", _three_figures, min),
    "borda": ("Borda", "{:.2f}".format, max),
}


def document(standings: Standings, rows: bool = False, figures: bool = False) -> Document:
    """With `rows`, it has each back end's settings and each instance's times too."""
    extent = f"{_extent(standings)} {_MEANINGS}"
    sections = [Section("Scores", extent, standings.table()), *_by_problem(standings)]
    footnotes = [f"Machine: {each}" for each in machines(standings.runs)]
    if figures:
        sections += _figures(results(standings))
    backends = _backends(standings.runs)
    if rows:
        caption = "Each with the settings that differ from its solver's defaults."
        sections.append(Section("Back ends", caption, Table(backends)))
        every = table_of([row for each in standings.instances for row in rows_of(each)])
        sections.append(Section("Instances", "The ratio is to the fastest back end.", every))
    else:
        footnotes += [_in_words(*each.values()) for each in backends]
    return Document("A comparison of back ends", [*_cautions(standings)], sections, footnotes)


def machines(runs: Iterable[Run]) -> list[str]:
    return list(dict.fromkeys(machine_in_words(run.machine) for run in runs if run.machine))


def machine_in_words(machine: Mapping[str, str]) -> str:
    return "; ".join(f"{name} {value}" for name, value in machine.items())


def _extent(standings: Standings) -> str:
    first, seeds = standings.runs[0], len({run.seed for run in standings.runs})
    memory = f" and {first.memory_limit:g} MB" if first.memory_limit else ""
    size, limits = plural(len(standings.instances), "instance"), f"{first.time_limit:g} s{memory}"
    means = f" Each figure is a mean over {seeds} seeds." * (seeds > 1)
    return f"Scores on {size}, with {limits} for each run.{means}"


def _by_problem(standings: Standings) -> Iterator[Section]:
    problems = standings.by_problem()
    short = without_folders(problems)
    names = list(dict.fromkeys(name for each in problems.values() for name in each.scores))
    for figure in _FIGURES if len(problems) > 1 else ():
        columns = names + [VIRTUAL_BEST] * (len(names) > 1 and figure != "borda")
        rows = (
            # The spaces keep these headings apart from any back end's name.
            {"problem ": short[problem], " instances": len(each.instances)}
            | dict.fromkeys(columns)
            | each.cells(figure)
            for problem, each in problems.items()
        )
        yield Section(*_BY_PROBLEM[figure], Table(rows, right=[" instances", *columns]))


def _backends(runs: Sequence[Run]) -> list[dict[str, str]]:
    rows = []
    for name, own in grouped(runs, lambda run: run.solver).items():
        begun = [run.settings for run in own if run.status != "declined"]
        settings = {x: _values_of(x, begun) for x in dict.fromkeys(chain(*begun))}
        rows.append(
            {
                "back end": name,
                "given as": own[0].spelling if own[0].spelling != name else "",
                "version": "; ".join(_versions(own)),
                "settings": settings_in_words(settings),
            }
        )
    return rows


def _in_words(name: str, spelling: str, version: str, settings: str) -> str:
    details = filter(None, [spelling, version, settings and f"with {settings}"])
    return f"{name}: {', '.join(details) or 'default settings'}"


def _values_of(setting: str, runs: Sequence[Mapping[str, object]]) -> str:
    """It may differ from run to run, as a seed does, or be made only in some."""
    values = [str(each[setting]) for each in runs if setting in each]
    *some, last = dict.fromkeys(values)
    text = " or ".join([*some, last] if len(some) < 3 else [some[0], "...", last])
    return text if len(values) == len(runs) else f"{text} (in {len(values)} of {len(runs)} runs)"


def _versions(runs: Iterable[Run]) -> list[str]:
    return list(dict.fromkeys(run.solver_version for run in runs if run.solver_version))


def _cautions(standings: Standings) -> Iterator[str]:
    instances, runs = standings.instances, standings.runs
    yield from (f"DISAGREE: {text}" for each in instances for text in each.disagreements)
    for name in standings.scores:
        if absent := sum(name not in each.runs for each in instances):
            yield f"{name} has no run on {plural(absent, 'instance')}: that counts as unsolved."
    lapses = [run for run in runs if run.status in ("failed", "declined")]
    for (name, status), own in grouped(lapses, lambda run: (run.contender, run.status)).items():
        size = plural(len({run.instance for run in own}), "instance")
        yield f"{name} {status} on {size}, such as {own[0].instance}: {own[0].reason}"
    seeds = ({x.seed for x in own} for each in instances for own in each.runs.values())
    if len(sizes := {len(each) for each in seeds}) > 1:
        yield f"Some results have only {plural(min(sizes), 'seed')}, and others {max(sizes)}."
    if len(machines(runs)) > 1:
        yield "The runs were not all made on one kind of machine, with the same software."
    for name, own in grouped(runs, lambda run: run.solver).items():
        if len(versions := _versions(own)) > 1:
            yield f"{name} was run in {len(versions)} versions: {'; '.join(versions)}."


def _figures(shown: Results) -> Iterator[Section]:
    suits = {
        "cactus": True,
        "scatter": len(shown.solvers) > 1,
        "anytime": len(shown.courses) > 1,
        "progress": bool(shown.courses),
    }
    for kind in filter(suits.__getitem__, suits):
        yield Section(f"{kind.title()} plot", _CAPTIONS[kind], plots.plot(shown, kind, ".svg"))


def results(standings: Standings) -> Results:
    """What the plots need."""
    instances, names = standings.instances, list(standings.scores)
    short = without_folders([each.first.instance for each in instances])
    problems = without_folders([each.first.problem for each in instances])
    medians: dict[str, dict[str, tuple[float, float]]] = {name: {} for name in names}
    courses: dict[str, dict[str, list[Course]]] = {}
    for instance in instances:
        for row, (name, runs) in zip(rows_of(instance), instance.runs.items(), strict=True):
            if name not in medians or name in instance.faults:
                continue
            if row.seconds and row.seconds != instance.first.time_limit:
                medians[name][short[row.instance]] = row.seconds, row.spread or 0
            if found := [_course(run) for run in runs if run.history and run.repeat == 1]:
                courses.setdefault(short[row.instance], {})[name] = found
    return Results(
        title=", or ".join(dict.fromkeys(TASKS[x.first.task] for x in instances)).capitalize(),
        machine=". ".join(machines(standings.runs)),
        time_limit=instances[0].first.time_limit,
        instances={short[x.first.instance]: problems[x.first.problem] for x in instances},
        solvers=names,
        leader=max(names, key=lambda name: standings.scores[name].borda),
        medians=medians,
        finishes={name: _finishes(shares(each, name) for each in instances) for name in names},
        best=_finishes(standings.best),
        courses=courses,
    )


def _course(run: Run) -> Course:
    history: Any = run.history  # A fraction is plotted as an integer is.
    return Course(history, run.seconds if run.finished else None, run.signs[0])


def _finishes(results: Iterable[list[Share]]) -> list[tuple[float, float]]:
    return [(x.seconds, x.weight) for each in results for x in each if x.solved]
