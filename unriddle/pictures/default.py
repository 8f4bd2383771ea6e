"""The picture of a solution: its puzzle's own, or one made from the shape of its model."""

from __future__ import annotations

from typing import Any

from ..core.arrays import Array
from ..core.model import Model
from ..core.numbers import spelt
from ..core.solution import Plan, Solution
from ..core.structure import GridFigure, PiecesFigure, Structure
from ..core.unknowns import is_cell
from ..puzzles.givens import undrawn_clue
from ..puzzles.puzzle import call_hook
from ..runtime.errors import ModelError
from .boards import Board, tour_board
from .graphs import Graph
from .picture import Picture, Stack, Text
from .routes import RouteMap, places_of
from .strips import Strip
from .tilings import picture_of_pieces

_LONGEST_LINE = 100


def picture_of(solution: Solution | Model) -> Picture:
    """The picture of a solution: its puzzle's own, or one made from the shape of its model.

    Args:
        solution: Any solution. Or a model, for the unsolved puzzle, if that has `draw_clues`
            and nothing has been added that it would leave out.

    A plan is drawn as its numbered moves, each with the state that it leads to. In SVG those are
    panels in rows; of more than 129, the middle ones are left out, and a panel says so.

    >>> from unriddle import Model, solve
    >>> from unriddle.pictures import picture_of
    >>> model = Model()
    >>> model.add(model.int_var("x", 0, 9) == 7)
    >>> print(picture_of(solve(model).solution))
    x = 7
    """
    if isinstance(solution, Model):
        if (clues := own_picture(solution, "draw_clues")) is None:
            raise ModelError("this puzzle has no picture of its clues: give @puzzle a draw_clues=")
        if rule := undrawn_clue(solution):
            raise ModelError(
                f"the puzzle's picture would leave out {rule.condition!r}, which was added at "
                f"{rule.file}:{rule.line}: give it to the puzzle's function with the other clues, "
                "or write a @puzzle whose draw_clues= shows it"
            )
        return clues
    if isinstance(solution, Plan):
        return _strip(solution)
    return own_picture(solution.model, "draw", solution) or Stack(_parts(solution))


def picture_of_state(state: Solution) -> Picture:
    """As `picture_of`, but a few numbers share one line, since a plan has many states."""
    if own := own_picture(state.model, "draw", state):
        return own
    parts = _parts(state)
    line = ", ".join(part.text() for part in parts)
    is_short = all(isinstance(part, Text) for part in parts) and len(line) <= _LONGEST_LINE
    return Text(line) if is_short and "\n" not in line else Stack(parts)


def _strip(plan: Plan) -> Strip:
    states, moves = plan["states"], plan.declared_moves
    names = [x.name if x.cost == 1 else f"{x.name} (cost {spelt(x.cost)})" for x in moves]
    return Strip(names, lambda number: picture_of_state(states[number]))


def _parts(solution: Solution) -> list[Picture]:
    parts: list[Picture] = []
    for name, value in solution.items():
        thing = solution.model[name]
        if figure := _figure(thing, value):
            parts += [Text(f"{name}:"), figure]
        else:
            text = thing.text(value) if isinstance(thing, Structure) else spelt(value)
            parts.append(Text(f"{name} = {text}"))
    return parts or [Text("(no variables)")]


def picture_of_clues(model: Model) -> Picture | None:
    """The puzzle's own, if it has one that shows them all."""
    return None if undrawn_clue(model) else own_picture(model, "draw_clues")


def own_picture(model: Model, hook: str, *args: Solution) -> Picture | None:
    if not (drawer := model.origin and model.origin.having(hook)):
        return None
    drawn = call_hook(getattr(drawer.puzzle, hook), drawer.arguments, *args)
    if not isinstance(drawn, Picture | str):
        raise ModelError(f"{hook} returned {drawn!r}: return text, or a picture such as Board")
    return Text(drawn) if isinstance(drawn, str) else drawn


def _figure(thing: Any, value: Any) -> Picture | None:
    if isinstance(thing, Array) and thing.ndim == 2 and thing.size:
        if not thing.items[0].boolean:
            return Board(value)
        filled = [(r, c) for r, row in enumerate(value) for c, on in enumerate(row) if on]
        return Board([[None] * len(row) for row in value], filled=filled)
    if not isinstance(thing, Structure) or (figure := thing.figure(value)) is None:
        return None
    if isinstance(figure, GridFigure):
        return _board(figure)
    if isinstance(figure, PiecesFigure):
        return picture_of_pieces(figure)
    path: list[Any] = list(figure.path)
    if places_of(figure.graph):
        return RouteMap(figure.graph, path + path[: figure.closed])
    limit = min(len(figure.graph), 300)
    if len(set(path)) == len(path) and all(is_cell(node) and max(node) <= limit for node in path):
        return tour_board(path, closed=figure.closed)
    return Graph(figure.graph, route=path + path[: figure.closed])


def _board(figure: GridFigure) -> Board:
    rows, columns = figure.labels or ([], [])
    outside = {(r, -1): label for r, label in enumerate(rows)}
    outside |= {(-1, c): label for c, label in enumerate(columns)}
    return Board(figure.rows, filled=figure.filled, outside=outside)
