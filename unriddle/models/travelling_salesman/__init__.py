from typing import Any

from unriddle import Model, Solution, hamiltonian_cycle, puzzle
from unriddle.models.travelling_salesman.cities import roads_between
from unriddle.models.travelling_salesman.reading import read_cities
from unriddle.pictures import RouteMap

VILLAGES = {
    "Ashby": (12, 64),
    "Brook": (58, 47),
    "Cliff": (95, 78),
    "Dale": (31, 12),
    "Elm": (44, 83),
    "Ford": (104, 21),
    "Glen": (5, 29),
    "Heath": (73, 6),
    "Isle": (121, 52),
    "Kirk": (37, 44),
}


def draw(solution: Solution) -> RouteMap:
    tour = solution["tour"]
    return RouteMap(solution.model["tour"].graph, [*tour, tour[0]])


@puzzle(read=read_cities, draw=draw)
def travelling_salesman(cities: Any = VILLAGES) -> Model:
    """Visit every city once and return to the first, by the shortest way.

    Args:
        cities: A dict from each name to its `(x, y)`. Or a networkx graph, directed or not, whose
            edges have a `weight` and whose nodes may have a `pos`. There may be at most 2,000.

    The answer is the route `tour`. It is drawn on the cities' coordinates, if they have any.

    A file may be a table, with a name and two coordinates on each line. Under a heading they may
    come in any order, and the names may be left out.

    - Under `name,x,y`, or with no heading, a distance is a straight line rounded to a whole number,
      as it is for a dict. If coordinates have fractions and neighbours are under 5 apart, there is
      a warning; if they are under 0.5 apart, that is refused. Multiply them by 1,000.
    - Under `name,latitude,longitude`, in decimal degrees, a distance is a great circle in metres.

    Or it may be in TSPLIB's format, of `TYPE` `TSP` or `ATSP`. Its cities keep their numbers, and
    its distances are just as TSPLIB defines them.

    - `EDGE_WEIGHT_TYPE` may be `EUC_2D`, `CEIL_2D`, `MAN_2D`, `MAX_2D`, `EUC_3D`, `MAN_3D`,
      `MAX_3D`, `ATT`, `GEO` or `EXPLICIT`.
    - `EDGE_WEIGHT_FORMAT` may be `FULL_MATRIX` or any of the eight triangles, such as `UPPER_ROW`
      and `LOWER_DIAG_ROW`. The diagonal is not used.
    - Any other type or section, such as demands or fixed edges, is refused. So is a file that has
      less or more than its `DIMENSION` declares.

    >>> from unriddle import solve
    >>> solve(travelling_salesman({"a": (0, 0), "b": (3, 4), "c": (3, 0), "d": (0, 4)})).objective
    14
    """
    model = Model()
    tour = hamiltonian_cycle(model, roads_between(cities), name="tour")
    model.minimize(tour.cost())
    return model
