"""A solution as text and as SVG. A puzzle's `draw` returns one of these pictures, or plain text."""

from .boards import Board, tour_board
from .default import picture_of
from .gantt import Gantt
from .graphs import Graph
from .picture import Picture, Text
from .routes import RouteMap
from .sums import WorkedSum

__all__ = [
    "Board",
    "Gantt",
    "Graph",
    "Picture",
    "RouteMap",
    "Text",
    "WorkedSum",
    "picture_of",
    "tour_board",
]
