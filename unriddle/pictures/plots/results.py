"""What the plots are given, and how a solver and a time look in all of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..picture import printable

#: Okabe and Ito's, for the colour-blind, with brown for yellow. Markers serve in black and white.
_COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C6D31"
_MARKERS = "osD^vP<>h"
QUICKEST = 1e-4
#: The id of what comes last in the legend, since it is about all the solvers.
KEY = "key"


class Course(NamedTuple):
    """One run's way towards an optimum."""

    #: Its (seconds, objective, bound) whenever either moved.
    history: Sequence[tuple[float, int | None, int | None]]
    #: The time that it took, if it finished.
    seconds: float | None
    #: 1 for a minimum, and -1 for a maximum.
    sign: int


class Results(NamedTuple):
    title: str
    machine: str
    time_limit: float
    #: The problem of each.
    instances: Mapping[str, str]
    solvers: Sequence[str]
    #: The solver with the best score.
    leader: str
    #: Each solver's (median, spread), for the instances that it finished.
    medians: Mapping[str, Mapping[str, tuple[float, float]]]
    #: Each solver's (seconds, share of an instance), for the runs that it finished.
    finishes: Mapping[str, Sequence[tuple[float, float]]]
    #: The same for the virtual best.
    best: Sequence[tuple[float, float]]
    #: By instance and solver, one for each seed.
    courses: Mapping[str, Mapping[str, Sequence[Course]]]

    @property
    def are_several(self) -> bool:
        return len(self.instances) > 1

    def style(self, solver: str) -> dict[str, Any]:
        """A solver looks the same in every panel."""
        return look(self.solvers.index(solver), solver)

    def cross(self, solver: str) -> dict[str, Any]:
        """For a time-out. Each solver's is smaller than the last, so that it hides no other."""
        later = len(self.solvers) - 1 - self.solvers.index(solver)
        size = 4.5 + later * min(2.5, 8 / len(self.solvers))
        colour = self.style(solver)["color"]
        return {"marker": "x", "markersize": size, "color": colour, "linestyle": "", "zorder": 3}

    def ceiling(self, times: Iterable[float]) -> float:
        """Where a run that did not finish is drawn."""
        is_limited = 0 < self.time_limit < math.inf
        return self.time_limit if is_limited else 2 * max([QUICKEST, *times])


def look(place: int, name: str) -> dict[str, Any]:
    colour, marker = _COLOURS[place % len(_COLOURS)], _MARKERS[place % len(_MARKERS)]
    return {"color": colour, "marker": marker, "label": label(name)}


def label(name: str) -> str:
    """matplotlib leaves out of a legend whatever starts with an underscore."""
    return " " * name.startswith("_") + printable(name)


def mark_the_limit(draw_line: Any, limit: float) -> None:
    text = f"time limit, {limit:g} s"
    draw_line(limit, color="0.45", linestyle="--", linewidth=0.8, label=text, gid=KEY, zorder=1)


def explain(axes: Any, meaning: str, marker: str) -> None:
    """A line of the legend, for a mark that every solver may have."""
    axes.plot(
        [], [], color="0.3", linestyle="", marker=marker, markersize=6, label=meaning, gid=KEY
    )


def in_plain_seconds(axis: Any) -> None:
    """For a logarithmic axis."""
    from matplotlib.ticker import LogLocator

    least, most = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 60 * least else (1,)))
    axis.set(major_formatter=lambda seconds, _: f"{seconds:g}", minor_formatter="")
