"""The plots of `compare`, drawn with matplotlib."""

from __future__ import annotations

import io
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..runtime.errors import ModelError

_FORMATS = ".png", ".svg", ".pdf"
_MARKERS = "osD^vP*X"
_MOST_HISTORIES = 6
_LARGEST_PLOTTED = 10**300
#: The first solutions are often so bad that the rest would look alike beside them.
_MOST_GAPS_SHOWN = 4


class Runs(NamedTuple):
    title: str
    instances: Sequence[str]
    #: Each solver's (median, spread), for the instances that it finished.
    times: Mapping[str, Mapping[str, tuple[float, float]]]
    #: For each (instance, solver), its (seconds, objective, bound) whenever either moved.
    histories: Mapping[tuple[str, str], Sequence[tuple[float, int | None, int | None]]]

    def style(self, solver: str) -> dict[str, str]:
        """A solver looks the same in every panel."""
        place = list(self.times).index(solver)
        marker = _MARKERS[place % len(_MARKERS)]
        return {"color": f"C{place % 10}", "marker": marker, "label": solver}


def check_format(suffix: str) -> None:
    if suffix.lower() not in _FORMATS:
        raise ModelError(f"a plot is saved as one of {', '.join(_FORMATS)}: rename the file")


def plot(runs: Runs, footer: str, suffix: str) -> bytes:
    check_format(suffix)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    optimised = list(dict.fromkeys(instance for instance, _ in runs.histories))
    panels: list[Callable[[Any], None]] = []
    if any(runs.times.values()) or not optimised:  # Or they would be blank.
        panels += [partial(_scaling, runs)] + [partial(_cactus, runs)] * (len(runs.instances) > 1)
    panels += [partial(_progress, runs, instance) for instance in optimised[:_MOST_HISTORIES]]
    if more := len(optimised[_MOST_HISTORIES:]):
        footer = f"The objectives of {more} more instances are not shown. {footer}"
    columns = min(len(panels), 2)
    rows = math.ceil(len(panels) / columns)
    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(2 + 6 * columns, 1 + 4 * rows), layout="constrained")
        for place, draw in enumerate(panels, 1):
            draw(axes := figure.add_subplot(rows, columns, place))
            axes.grid(alpha=0.3)
            if axes.get_legend_handles_labels()[0]:
                axes.legend()
        figure.supxlabel(textwrap.fill(footer, 140), fontsize=7)
        image = io.BytesIO()
        figure.savefig(image, format=suffix[1:].lower(), dpi=130)
    return image.getvalue()


def _scaling(runs: Runs, axes: Any) -> None:
    instances = runs.instances
    for solver, times in runs.times.items():
        points = [times.get(instance, (math.nan, 0)) for instance in instances]
        medians = [median for median, _ in points]
        errors = [min(spread / 2, median / 2) for median, spread in points]
        if times:
            axes.errorbar(range(len(instances)), medians, errors, **runs.style(solver))
    axes.set(yscale="log", ylabel="seconds (median)", title=runs.title)
    _plain_numbers(axes.yaxis)
    axes.set_xticks(range(len(instances)), instances, rotation=45 * (len("".join(instances)) > 70))


def _cactus(runs: Runs, axes: Any) -> None:
    from matplotlib.ticker import MaxNLocator

    for solver, times in runs.times.items():
        if medians := sorted(median for median, _ in times.values()):
            axes.plot(range(1, len(medians) + 1), medians, **runs.style(solver))
    axes.set(yscale="log", ylabel="seconds allowed for each", title="Cactus plot")
    axes.set_xlabel(f"instances finished, of {len(runs.instances)}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    _plain_numbers(axes.yaxis)


def _progress(runs: Runs, instance: str, axes: Any) -> None:
    histories = {
        solver: each for (name, solver), each in runs.histories.items() if name == instance
    }
    end = 1.3 * max(history[-1][0] for history in histories.values())
    for solver, history in histories.items():
        style = runs.style(solver)
        seconds, objectives, bounds = zip(*history, (end, *history[-1][1:]), strict=True)
        moved = [n for n, x in enumerate(objectives) if n and x != objectives[n - 1]]
        axes.step(
            seconds, [*map(_real, objectives)], where="post", markevery=moved, markersize=4, **style
        )
        axes.step(seconds, [*map(_real, bounds)], "--", where="post", color=style["color"])
    finals = [_real(x) for history in histories.values() for x in history[-1][1:]]
    if finals := [x for x in finals if not math.isnan(x)]:
        reach = _MOST_GAPS_SHOWN * max(max(finals) - min(finals), abs(finals[0]) / 10, 1)
        lo, hi = axes.get_ylim()
        axes.set_ylim(max(lo, min(finals) - reach), min(hi, max(finals) + reach))
    axes.set(
        xscale="log", xlabel="seconds", ylabel="first objective, and bound (dashed)", title=instance
    )
    _plain_numbers(axes.xaxis)


def _real(number: int | None) -> float:
    return math.nan if number is None or abs(number) > _LARGEST_PLOTTED else float(number)


def _plain_numbers(axis: Any) -> None:
    axis.set(major_formatter=lambda y, _: f"{y:g}", minor_formatter="")
