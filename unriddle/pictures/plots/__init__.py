"""The plots of an experiment, drawn with matplotlib at the size and in the fonts of a paper."""

from __future__ import annotations

import io
import itertools
import math
import textwrap
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from ...runtime.errors import ModelError, suggestion, warn
from . import anytime, times
from .results import KEY, Results, label

Panel: TypeAlias = Callable[[Any], None]

_FORMATS = ".png", ".svg", ".pdf"
_MOST_IN_AN_OVERVIEW, _MOST_PANELS = 6, 24
_CHARACTERS_PER_INCH = 15
_SETTINGS: Any = {
    "text.parse_math": False,  # Names are text.
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
}


def _overview(results: Results) -> list[Panel]:
    panels: list[Panel] = []
    if any(results.medians.values()) or not results.courses:  # Or they would be blank.
        panels.append(partial(times.by_instance, results))
        panels += [partial(times.cactus, results, title="Cactus plot")] * results.are_several
    return panels + _progress(results)[:_MOST_IN_AN_OVERVIEW]


def _scatter(results: Results) -> list[Panel]:
    if len(results.solvers) < 2:
        raise ModelError("a scatter plot sets two back ends side by side, and there is only one")
    others = [each for each in results.solvers if each != results.leader]
    return [partial(times.scatter, results, results.leader, other) for other in others]


def _anytime(results: Results) -> list[Panel]:
    return [partial(anytime.gaps, results)] if len(results.courses) > 1 else _progress(results)


def _progress(results: Results) -> list[Panel]:
    return [partial(anytime.progress, results, instance) for instance in results.courses]


KINDS: dict[str, Callable[[Results], list[Panel]]] = {
    "overview": _overview,
    "cactus": lambda results: [partial(times.cactus, results)],
    "scatter": _scatter,
    "anytime": _anytime,
    "progress": _progress,
}


def check_format(suffix: str) -> None:
    if suffix.lower() not in _FORMATS:
        raise ModelError(f"a plot is saved as one of {', '.join(_FORMATS)}: rename the file")


def plot(results: Results, kind: str, suffix: str) -> bytes:
    check_format(suffix)
    if kind not in KINDS:
        raise ModelError(f"there is no kind of plot {kind!r}. {suggestion(kind, KINDS)}")
    if not (panels := KINDS[kind](results)):
        raise ModelError("an anytime plot shows objectives, and no run here optimised one")
    from matplotlib import style

    notes = [results.machine] * (kind == "overview")
    if kind == "overview" and (total := len(results.courses)) > _MOST_IN_AN_OVERVIEW:
        notes.insert(0, f"Objectives are shown for {_MOST_IN_AN_OVERVIEW} of {total} instances.")
    if len(panels) > _MOST_PANELS:
        notes.insert(0, f"These are the first {_MOST_PANELS} of {len(panels)} panels.")
    image = io.BytesIO()
    with style.context(["default", _SETTINGS]), warnings.catch_warnings(record=True) as caught:
        figure = _figure(panels[:_MOST_PANELS], kind == "scatter", " ".join(notes))
        figure.savefig(image, format=suffix[1:].lower(), dpi=200, bbox_inches="tight")
    if any("missing from" in str(each.message) for each in caught):
        warn("the plot's font lacks a character in a name, and shows a box in its place")
    return image.getvalue()


def _figure(panels: list[Panel], are_square: bool, note: str) -> Any:
    from matplotlib.figure import Figure

    columns = min(len(panels), 3 if len(panels) > 4 or (are_square and len(panels) == 3) else 2)
    rows = math.ceil(len(panels) / columns)
    width, height = (2.7, 2.7) if are_square else (4.6, 2.9) if columns == 1 else (3.4, 2.6)
    figure = Figure(figsize=(width * columns, height * rows), layout="constrained")
    for place, draw in enumerate(panels, 1):
        draw(axes := figure.add_subplot(rows, columns, place))
        axes.grid(alpha=0.25, linewidth=0.5)
    room = int(_CHARACTERS_PER_INCH * max(width * columns, 4))
    _add_legend(figure, room)
    if note:
        figure.text(0.5, 1.01, textwrap.fill(label(note), room), size=7, ha="center", va="bottom")
    return figure


def _add_legend(figure: Any, room: int) -> None:
    """Below all the panels, where it can cover nothing. The page grows to hold it."""
    pairs = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    handles: dict[str, Any] = {}
    for handle, text in sorted(itertools.chain(*pairs), key=lambda pair: pair[0].get_gid() == KEY):
        handles.setdefault(textwrap.fill(text, room - 8), handle)
    if handles:
        most = max(room // (max(map(len, handles)) + 7), 1)
        columns = math.ceil(len(handles) / math.ceil(len(handles) / most))
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0)}
        figure.legend(handles.values(), handles, ncols=columns, frameon=False, **place)
