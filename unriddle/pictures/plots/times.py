"""Plots of the time that it took to finish."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from .results import QUICKEST, Results, explain, in_plain_seconds, label, look, mark_the_limit

_MOST_MARKERS = 20
_MOST_NAMED = 30
_MOST_PROBLEMS = 7
_MOST_LARGE_POINTS, _SMALL = 100, {"markersize": 2.5, "markeredgewidth": 0.5}
_VIRTUAL_BEST = {"color": "0.72", "linewidth": 3, "zorder": 1.5, "label": "virtual best"}


def by_instance(results: Results, axes: Any) -> None:
    names = list(results.instances)
    ceiling = results.ceiling(x for each in results.medians.values() for x, _ in each.values())
    is_a_sweep = len(set(results.instances.values())) == 1
    for solver, times in results.medians.items():
        style = results.style(solver)
        medians, spreads = zip(*(times.get(x, (math.nan, 0)) for x in names), strict=True)
        errors = [min(spread, median) / 2 for median, spread in zip(medians, spreads, strict=True)]
        axes.plot(medians, linestyle="-" if is_a_sweep else "", **style)
        axes.errorbar(range(len(names)), medians, errors, linestyle="", color=style["color"])
        if unsolved := [place for place, name in enumerate(names) if name not in times]:
            axes.plot(unsolved, [ceiling] * len(unsolved), **results.cross(solver))
            _explain_time_outs(axes, ceiling)
    axes.set(yscale="log", ylabel="median time (s)", title=results.title)
    in_plain_seconds(axes.yaxis)
    step = math.ceil(len(names) / _MOST_NAMED)
    slanted = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    shown = [label(name if len(name) < 25 else f"…{name[-23:]}") for name in names[::step]]
    axes.set_xticks(
        range(0, len(names), step), shown, **slanted if len("".join(names)) > 35 else {}
    )


def cactus(results: Results, axes: Any, title: str = "") -> None:
    """A line that stops short of all the instances goes up to a cross at the limit."""
    from matplotlib.ticker import MaxNLocator

    total = len(results.instances)
    ceiling = results.ceiling(x for each in results.finishes.values() for x, _ in each)
    for solver, finishes in results.finishes.items():
        style = results.style(solver)
        solved, seconds = _climb(axes, finishes, style)
        if solved < total - 1e-6:
            axes.plot([solved] * 2, [seconds or ceiling, ceiling], ":", color=style["color"])
            axes.plot(solved, ceiling, clip_on=False, **results.cross(solver))
            _explain_time_outs(axes, ceiling)
    if len(results.solvers) > 1:
        _climb(axes, results.best, _VIRTUAL_BEST)
    axes.set(yscale="log", ylabel="time allowed for each (s)", title=title)
    axes.set(xlabel=f"instances solved, of {total}", xlim=(0, total * 1.03))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    in_plain_seconds(axes.yaxis)


def _climb(
    axes: Any, finishes: Sequence[tuple[float, float]], style: dict[str, Any]
) -> tuple[float, float]:
    """Draw one line of a cactus, and give the point where it ends."""
    seconds = [max(each, QUICKEST) for each, _ in sorted(finishes)]
    solved = list(itertools.accumulate(share for _, share in sorted(finishes)))
    every = math.ceil(len(solved) / _MOST_MARKERS) or 1
    axes.plot(solved, seconds, markevery=slice((len(solved) - 1) % every, None, every), **style)
    return max(solved, default=0), max(seconds, default=0)


def scatter(results: Results, across: str, up: str, axes: Any) -> None:
    """A point for each instance. What did not finish is in a band beyond the limit."""
    times = [{x: t for x, (t, _) in results.medians[solver].items()} for solver in (across, up)]
    every = [max(each, QUICKEST) for one in times for each in one.values()]
    ceiling = results.ceiling(every)
    has_time_outs = len(every) < 2 * len(results.instances)
    top = max([*every, ceiling] if has_time_outs else every)
    least = min([*every, top / 4])
    margin = (top / least) ** 0.06
    ends = least / margin, top * margin ** (2 if has_time_outs else 1)
    problems = list(dict.fromkeys(results.instances.values()))
    groups: list[str | None] = [*problems] if 1 < len(problems) <= _MOST_PROBLEMS else [None]
    size = _SMALL if len(results.instances) > _MOST_LARGE_POINTS else {"markersize": 5}
    for place, group in enumerate(groups):
        names = [name for name, problem in results.instances.items() if group in (None, problem)]
        points = ([max(each.get(x, top * margin), QUICKEST) for x in names] for each in times)
        axes.plot(*points, linestyle="", fillstyle="none", **size, **look(place, group or ""))
    axes.plot(ends, ends, color="0.3", linewidth=0.8)
    if has_time_outs:
        axes.axhspan(top, ends[1], color="0.91", linewidth=0, zorder=0, label="not solved")
        axes.axvspan(top, ends[1], color="0.91", linewidth=0, zorder=0)
        mark_the_limit(axes.axhline, ceiling)
        mark_the_limit(axes.axvline, ceiling)
    axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends, box_aspect=1)
    for axis, solver in (axes.xaxis, across), (axes.yaxis, up):
        axis.set_label_text(textwrap.fill(f"{label(solver)}: time (s)", 38))
        in_plain_seconds(axis)


def _explain_time_outs(axes: Any, ceiling: float) -> None:
    mark_the_limit(axes.axhline, ceiling)
    explain(axes, "not solved", "x")
