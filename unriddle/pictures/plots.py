"""The scaling plot of `compare`, drawn with matplotlib."""

from __future__ import annotations

import importlib.util
import io
import math
import textwrap
from collections.abc import Mapping, Sequence

from ..core.errors import ModelError

_FORMATS = ".png", ".svg", ".pdf"
_MARKERS = "osD^vP*X"


def check_format(suffix: str) -> None:
    if suffix.lower() not in _FORMATS:
        raise ModelError(f"a plot is saved as one of {', '.join(_FORMATS)}: rename the file")
    if importlib.util.find_spec("matplotlib") is None:
        raise ModelError("a plot needs matplotlib: install unriddle with its [plot] extra")


def scaling_plot(
    instances: Sequence[str],
    series: Mapping[str, Mapping[str, tuple[float, float]]],
    title: str,
    footer: str,
    suffix: str,
) -> bytes:
    """`series` gives each solver's (median, spread) for the instances that it finished."""
    check_format(suffix)
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, NullFormatter

    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(8, 5), layout="constrained")
        axes = figure.subplots()
        for place, (solver, times) in enumerate(series.items()):
            points = [times.get(instance, (math.nan, 0)) for instance in instances]
            axes.errorbar(
                range(len(instances)),
                [median for median, _ in points],
                [min(spread / 2, median / 2) for median, spread in points],
                marker=_MARKERS[place % len(_MARKERS)],
                label=solver,
            )
        axes.set(yscale="log", ylabel="seconds (median)", title=title)
        axes.yaxis.set(
            major_formatter=FuncFormatter(lambda y, _: f"{y:g}"), minor_formatter=NullFormatter()
        )
        axes.set_xticks(
            range(len(instances)), instances, rotation=45 * (len("".join(instances)) > 70)
        )
        axes.grid(alpha=0.3)
        if series:
            axes.legend()
        figure.supxlabel(textwrap.fill(footer, 140), fontsize=7)
        image = io.BytesIO()
        figure.savefig(image, format=suffix[1:].lower(), dpi=130)
    return image.getvalue()
