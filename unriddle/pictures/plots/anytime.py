"""Plots of how good an answer each solver had, at each moment."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .results import QUICKEST, Course, Results, explain, in_plain_seconds, label, mark_the_limit

_LARGEST_PLOTTED = 10**300
#: The first solutions are often so bad that the rest would look alike beside them.
_MOST_GAPS_SHOWN = 4
_MARKER_SPACING = 0.12
_LINEAR_UP_TO_PERCENT = 1


def progress(results: Results, instance: str, axes: Any) -> None:
    """Each solver's first seed. A line ends in a star if it proved the optimum, or a cross."""
    courses = {solver: each[0] for solver, each in results.courses[instance].items()}
    ceiling = results.ceiling(x.seconds or x.history[-1][0] for x in courses.values())
    for solver, (history, took, _) in courses.items():
        style, end = results.style(solver), max(took or ceiling, history[-1][0])
        seconds, objectives, bounds = zip(*history, (end, *history[-1][1:]), strict=True)
        seconds, colour = tuple(max(each, QUICKEST) for each in seconds), style["color"]
        moved = [n for n, x in enumerate(objectives) if n and x != objectives[n - 1]]
        marked = moved[:: math.ceil(len(moved) / 8) or 1]
        axes.step(seconds, [*map(_real, objectives)], where="post", markevery=marked, **style)
        # The first bound is only the end of the objective's range.
        proved = [math.nan if x == bounds[0] and x != bounds[-1] else _real(x) for x in bounds]
        axes.step(seconds[1:], proved[1:], ":", where="post", color=colour)
        if took:
            axes.plot(end, _real(objectives[-1]), "*", color=colour, markersize=9, zorder=3)
            explain(axes, "optimum proved", "*")
        else:
            axes.plot(end, _real(objectives[-1]), **results.cross(solver))
            explain(axes, "not solved", "x")
            mark_the_limit(axes.axvline, ceiling)
    axes.yaxis.get_major_locator().set_params(integer=True)
    _zoom(axes, [_real(x) for each in courses.values() for x in each.history[-1][1:]])
    axes.set(xscale="log", xlabel="time (s)", ylabel="objective, and bound (dotted)")
    axes.set_title(textwrap.fill(label(instance), 44))
    in_plain_seconds(axes.xaxis)


def gaps(results: Results, axes: Any) -> None:
    """Berthold's primal gap, which is 100% until there is a solution, as a mean over instances."""
    changes = {solver: sorted(_changes(results, solver)) for solver in results.solvers}
    times = [max(seconds, QUICKEST) for each in changes.values() for seconds, _ in each]
    ceiling = results.ceiling(times)
    start, end = min([*times, ceiling / 10]) / 1.5, max([*times, ceiling])
    for place, (solver, own) in enumerate(changes.items()):
        levels = [*itertools.accumulate((100 * change for _, change in own), initial=100.0)]
        seconds = [start, *(max(each, QUICKEST) for each, _ in own), end]
        spacing = _MARKER_SPACING * (place + 1) / len(changes), _MARKER_SPACING
        style = results.style(solver) | {"where": "post", "markevery": spacing}
        axes.step(seconds, [*levels, levels[-1]], **style)
    mark_the_limit(axes.axvline, ceiling)
    axes.set_yscale("symlog", linthresh=_LINEAR_UP_TO_PERCENT, linscale=0.5)
    axes.set(xscale="log", xlabel="time (s)", ylabel="mean gap to the best found", ylim=(-0.1, 130))
    axes.set_yticks([0, 1, 10, 100], ["0%", "1%", "10%", "100%"])
    in_plain_seconds(axes.xaxis)


def _changes(results: Results, solver: str) -> Iterator[tuple[float, float]]:
    """Each moment at which the solver's mean gap moved, and by how much."""
    bests = {name: x for name, each in results.courses.items() if (x := _best(each)) is not None}
    for name, best in bests.items():
        for course in (seeds := results.courses[name].get(solver, ())):
            before = 1.0
            for seconds, objective, _ in course.history:
                if objective is not None and (gap := _gap(objective, best)) != before:
                    yield seconds, (gap - before) / len(seeds) / len(bests)
                    before = gap


def _best(courses: Mapping[str, Sequence[Course]]) -> int | None:
    ends = [(x.sign, x.history[-1][1]) for seeds in courses.values() for x in seeds]
    found = [(sign * objective, objective) for sign, objective in ends if objective is not None]
    return min(found)[1] if found else None


def _gap(objective: int, best: int) -> float:
    return min(abs(objective - best) / max(abs(objective), abs(best), 1), 1)


def _zoom(axes: Any, finals: list[float]) -> None:
    if finals := [x for x in finals if not math.isnan(x)]:
        reach = _MOST_GAPS_SHOWN * max(max(finals) - min(finals), abs(finals[0]) / 10, 1)
        lo, hi = axes.get_ylim()
        axes.set_ylim(max(lo, min(finals) - reach), min(hi, max(finals) + reach))


def _real(number: int | None) -> float:
    return math.nan if number is None or abs(number) > _LARGEST_PLOTTED else float(number)
