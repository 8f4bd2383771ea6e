"""Rows under headings: as text, and as HTML for a notebook."""

from __future__ import annotations

import io
from collections.abc import Container, Iterable, Mapping
from html import escape

from .picture import printable

_STYLE = "white-space: pre; padding: 0.2em 0.6em; text-align: "


class Table:
    """Each row is a dict from the headings to its cells. `right` has those aligned that way."""

    def __init__(self, rows: Iterable[Mapping[str, object]], right: Container[str] = ()) -> None:
        self.rows = [
            {heading: printable("" if cell is None else str(cell)) for heading, cell in row.items()}
            for row in rows
        ]
        headings = next(iter(self.rows), {})
        self.sides = {heading: "right" if heading in right else "left" for heading in headings}

    def text(self, terminal: bool = False) -> str:
        """For a terminal, it is folded to fit."""
        from rich import box, console, table, text  # Late: most runs print no table.

        drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading, side in self.sides.items():
            drawn.add_column(text.Text(printable(heading)), justify=side, overflow="fold")  # type: ignore[arg-type]
        for row in self.rows:
            drawn.add_row(*map(text.Text, row.values()))
        page, width = io.StringIO(), None if terminal else 1000
        console.Console(file=page, force_terminal=terminal, force_jupyter=False, width=width).print(
            drawn
        )
        return "\n".join(line.rstrip() for line in page.getvalue().splitlines())

    def html(self) -> str:
        def line(tag: str, cells: Iterable[str]) -> str:
            pairs = zip(self.sides.values(), map(escape, cells), strict=True)
            return "".join(f'<{tag} style="{_STYLE}{x}">{cell}</{tag}>' for x, cell in pairs)

        body = "".join(f"<tr>{line('td', row.values())}</tr>" for row in self.rows)
        return (
            f"<table><thead><tr>{line('th', self.sides)}</tr></thead><tbody>{body}</tbody></table>"
        )

    def __str__(self) -> str:
        return self.text()
