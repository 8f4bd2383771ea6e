"""The whole-number distances between all pairs of points.

Those in `TSPLIB` follow section 2 of Reinelt's "TSPLIB 95", in double precision as it asks.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.float64]
Points: TypeAlias = Sequence[Sequence[float]]
Measure: TypeAlias = Callable[[Reals], Reals]

#: Past this, a double cannot hold every whole distance.
LARGEST_COORDINATE = 10**15
_MEAN_RADIUS_OF_EARTH = 6_371_009


def between(points: Points, measure: Measure) -> list[list[int]]:
    """A row for each point.

    >>> between([(0, 0), (1.5, 2)], straight)
    [[0, 3], [3, 0]]
    """
    rows: list[list[int]] = measure(np.array(points, float)).astype(np.int64).tolist()
    return rows


def usual_gap(points: Points) -> float:
    """The median distance from a place to the nearest other."""
    squares = _squares(np.unique(np.array(points, float), axis=0))
    np.fill_diagonal(squares, np.inf)
    return float(np.median(np.sqrt(squares.min(axis=1))))


def straight(points: Reals) -> Reals:
    return _nearest(np.sqrt(_squares(points)))


def great_circle(points: Reals) -> Reals:
    """In metres, from latitudes and longitudes. The haversine stays exact at close range."""
    north, east = (np.sin(gaps / 2) ** 2 for gaps in _gaps(np.radians(points)))
    cosines = np.cos(np.radians(points[:, 0]))
    haversine = np.minimum(north + np.outer(cosines, cosines) * east, 1)
    return _nearest(2 * _MEAN_RADIUS_OF_EARTH * np.arcsin(np.sqrt(haversine)))


def in_degrees(points: Reals) -> Reals:
    """From TSPLIB's DDD.MM. Its text rounds to get the degrees, but its published tours cut."""
    degrees = np.trunc(points)
    return degrees + 5.0 * (points - degrees) / 3.0


def _geographical(points: Reals) -> Reals:
    latitude, longitude = (3.141592 * in_degrees(points) / 180.0).T  # The short π is TSPLIB's.
    q1 = np.cos(np.subtract.outer(longitude, longitude))
    q2 = np.cos(np.subtract.outer(latitude, latitude))
    q3 = np.cos(np.add.outer(latitude, latitude))
    angles: Reals = np.arccos(np.clip(0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3), -1, 1))
    return np.trunc(6378.388 * angles + 1.0)


def _manhattan(points: Reals) -> Reals:
    return _nearest(np.sum(_gaps(points), axis=0))


def _maximum(points: Reals) -> Reals:
    return _nearest(np.max(_gaps(points), axis=0))


def _gaps(points: Reals) -> list[Reals]:
    return [np.abs(np.subtract.outer(axis, axis)) for axis in points.T]


def _squares(points: Reals) -> Reals:
    return sum((gaps * gaps for gaps in _gaps(points)), np.zeros(()))


def _nearest(reals: Reals) -> Reals:
    """A half goes up, where `round` would take it to the even side."""
    return np.floor(reals + 0.5)


#: For each kind of distance, how many coordinates a city has, and its measure.
TSPLIB: dict[str, tuple[int, Measure]] = {
    "EUC_2D": (2, straight),
    "EUC_3D": (3, straight),
    "CEIL_2D": (2, lambda points: np.ceil(np.sqrt(_squares(points)))),
    "MAN_2D": (2, _manhattan),
    "MAN_3D": (3, _manhattan),
    "MAX_2D": (2, _maximum),
    "MAX_3D": (3, _maximum),
    "ATT": (2, lambda points: np.ceil(np.sqrt(_squares(points) / 10.0))),
    "GEO": (2, _geographical),
}
