"""Tells a TSPLIB file from a table."""

import re
from collections.abc import Iterable
from itertools import islice, tee

from unriddle.formats import read_lines
from unriddle.models.travelling_salesman.cities import Cities
from unriddle.models.travelling_salesman.tables import read_table
from unriddle.models.travelling_salesman.tsplib import read_tsplib

_TELLING_LINES = 200
_OF_TSPLIB = re.compile(
    r"\W*(?:type\W+a?tsp\b|dimension\W+[0-9]+\W*$|edge_weight_|\w+_section\b)", re.IGNORECASE
)
_PROSE = re.compile(r"\s*(?:comment|name)\s*:", re.IGNORECASE)


def read_cities(lines: Iterable[str]) -> Cities:
    """It reads little more than it needs, so a file that is too large is refused at once.

    >>> read_cities(["name,x,y", "Ely,0,0", "Rye,3,4"]).distances
    [[0, 5], [5, 0]]
    """
    # A quote in a TSPLIB comment opens no cell.
    lines, ahead = tee(raw.replace('"', "") if _PROSE.match(raw) else raw for raw in lines)
    is_tsplib = any(_OF_TSPLIB.match(x.text) for x in islice(read_lines(ahead), _TELLING_LINES))
    return read_tsplib(lines) if is_tsplib else read_table(lines)
