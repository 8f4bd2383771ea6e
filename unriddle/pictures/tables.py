"""Rows under headings: as text, HTML, Markdown or LaTeX."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Container, Iterable, Mapping
from html import escape

from .picture import printable

_STYLE = "white-space: pre; padding: 0.2em 0.6em; text-align: "

_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\n": " ",
    # These would be read as an argument of the line before, or joined with what follows.
    **{mark: f"{{{mark}}}" for mark in "[*`"},
}


class Strong(str):
    """A cell that stands out, where the format allows."""


class Table:
    """Each row is a dict from the headings to its cells. `right` has those aligned that way."""

    def __init__(self, rows: Iterable[Mapping[str, object]], right: Container[str] = ()) -> None:
        self.rows = [{heading: _text_of(cell) for heading, cell in row.items()} for row in rows]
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
            pairs = zip(self.sides.values(), _marked(cells, escape, "<b>%s</b>"), strict=True)
            return "".join(f'<{tag} style="{_STYLE}{x}">{cell}</{tag}>' for x, cell in pairs)

        body = "".join(f"<tr>{line('td', row.values())}</tr>" for row in self.rows)
        return (
            f"<table><thead><tr>{line('th', self.sides)}</tr></thead><tbody>{body}</tbody></table>"
        )

    def markdown(self) -> str:
        headings, *rows = (_marked(cells, in_markdown, "**%s**") for cells in self._lines())
        rule = ["--:" if side == "right" else "---" for side in self.sides.values()]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in [headings, rule, *rows])

    def latex(self) -> str:
        """A `tabular`, with the rules of the package booktabs."""
        headings, *rows = (
            " & ".join(_marked(cells, in_latex, r"\textbf{%s}")) + r" \\" for cells in self._lines()
        )
        opening = rf"\begin{{tabular}}{{{''.join(side[0] for side in self.sides.values())}}}"
        lines = [opening, r"\toprule", headings, r"\midrule", *rows, r"\bottomrule"]
        return "\n".join([*lines, r"\end{tabular}"])

    def in_parts(self, size: int) -> list[Table]:
        right = [heading for heading, side in self.sides.items() if side == "right"]
        return [Table(self.rows[at : at + size], right) for at in range(0, len(self.rows), size)]

    @property
    def width(self) -> int:
        """In characters, with two between columns."""
        return sum(max(map(len, column)) + 2 for column in zip(*self._lines(), strict=True))

    def _lines(self) -> list[list[str]]:
        return [[*self.sides], *([*row.values()] for row in self.rows)]

    def __str__(self) -> str:
        return self.text()


def in_markdown(text: str) -> str:
    plain = escape(printable(text), quote=False).replace("\n", " ")
    return re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-](?!\d)", r"\\\g<0>", plain)


def in_latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(text).translate(str.maketrans(_LATEX)))


def _text_of(cell: object) -> str:
    text = printable("" if cell is None else str(cell))
    return Strong(text) if isinstance(cell, Strong) else text


def _marked(cells: Iterable[str], escaped: Callable[[str], str], strong: str) -> list[str]:
    return [strong % escaped(x) if isinstance(x, Strong) else escaped(x) for x in cells]
