"""Cities with the distances between them, and the graph of their roads."""

import math
import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from unriddle import ModelError
from unriddle.models.travelling_salesman import distances
from unriddle.models.travelling_salesman.distances import LARGEST_COORDINATE, Points

MOST_CITIES = 2_000


class Cities(NamedTuple):
    """What a file holds. It is far quicker to make and to copy than a graph is."""

    names: Sequence[Hashable]
    distances: list[list[int]]
    #: Where to draw each, if that is known.
    places: Points = ()
    is_directed: bool = False


def check_count(count: int) -> None:
    if count < 1:
        raise ModelError("there are no cities: give 1 or more")
    if count > MOST_CITIES:
        raise ModelError(
            f"there are {count:,} cities and the limit is {MOST_CITIES:,}: "
            "choose a smaller instance"
        )


def coordinate(value: Any) -> float:
    try:
        if abs(number := float(value)) < LARGEST_COORDINATE:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise ModelError(f"{value!r:.40} is no coordinate: give a number, such as 12.5, under 10^15")


def on_a_plane(places: Mapping[Any, Sequence[float]]) -> Cities:
    points = list(places.values())
    if any(x % 1 for point in points for x in point) and (gap := distances.usual_gap(points)) < 5:
        doubt = (
            f"neighbours are about {gap:.2g} apart, and distances are rounded to whole numbers: "
            "multiply the coordinates by 1,000; or if they are degrees, put them in a table under "
            "name,latitude,longitude"
        )
        if gap < 0.5:
            raise ModelError(doubt)
        warnings.warn(doubt, stacklevel=2)
    return Cities(list(places), distances.between(points, distances.straight), points)


def flattened(degrees: Points) -> Points:
    """Latitudes and longitudes as a map, whose shapes are true at its middle."""
    latitudes = [latitude for latitude, _ in degrees]
    narrowing = math.cos(math.radians((min(latitudes) + max(latitudes)) / 2))
    return [(longitude * narrowing, latitude) for latitude, longitude in degrees]


def roads_between(cities: Any) -> Any:
    """A networkx graph, from anything that the puzzle takes."""
    if isinstance(cities, nx.Graph):
        check_count(len(cities))
        if not all("weight" in data for *_, data in cities.edges(data=True)):
            raise ModelError("give each edge of the graph a 'weight', which is its length")
        return cities
    names, rows, places, is_directed = cities if isinstance(cities, Cities) else _located(cities)
    # An undirected tour may not come back along the road that it took.
    roads: Any = nx.DiGraph() if is_directed or len(names) < 3 else nx.Graph()
    roads.add_nodes_from(names)
    nx.set_node_attributes(roads, dict(zip(names, places, strict=False)), "pos")
    for at, (name, row) in enumerate(zip(names, rows, strict=True)):
        for to in range(0 if roads.is_directed() else at, len(names)):
            if to != at:
                roads.add_edge(name, names[to], weight=row[to])
    if len(names) == 1:
        roads.add_edge(names[0], names[0], weight=0)
    return roads


def _located(cities: Any) -> Cities:
    try:
        places = {name: (coordinate(x), coordinate(y)) for name, (x, y) in cities.items()}
    except (AttributeError, TypeError, ValueError, ModelError):
        raise ModelError(
            'give a networkx graph, or a dict with two numbers for each city, as in {"Ely": (3, 4)}'
        ) from None
    check_count(len(places))
    return on_a_plane(places)
