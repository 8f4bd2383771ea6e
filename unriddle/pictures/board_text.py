"""A board as text for a terminal."""

from __future__ import annotations

from .board_data import BoardData
from .picture import right_aligned


def text_of(board: BoardData) -> str:
    box_rows, box_columns = board.boxes or (board.rows + 1, board.columns + 1)
    lines = []
    for r, row in enumerate(board.labels):
        line = ""
        for c, label in enumerate(row):
            line += "│ " if c and c % box_columns == 0 else ""
            solid = (r, c) in board.filled and not label
            line += (
                "█" * (board.widest + 1)
                if solid
                else right_aligned(label or "·", board.widest) + " "
            )
        if r and r % box_rows == 0:
            lines.append("".join("┼" if char == "│" else "─" for char in line.rstrip()))
        clues = board.row_clues[r] if r < len(board.row_clues) else ()
        lines.append(f"{line} {' '.join(map(str, clues))}".rstrip())
    return "\n".join(lines + [board.caption] * bool(board.caption))
