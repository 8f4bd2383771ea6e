"""What all pictures share, and the plainest of them."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

INK = "#1f2933"
ACCENT = "#1c64b4"
MARGIN = 12


class Picture(ABC):
    """The base of all pictures. Each can be had as text, with `text()`, and with `svg()`.

    >>> from unriddle.pictures import Picture, Text
    >>> picture = Text("hello")
    >>> isinstance(picture, Picture), picture.text(), "<svg" in picture.svg()
    (True, 'hello', True)
    """

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def paint(self, canvas: Canvas) -> tuple[float, float]:
        """Draw from the canvas's origin, and return the width and height taken."""

    def svg(self) -> str:
        canvas = Canvas()
        width, height = self.paint(canvas)
        return canvas.svg(width, height)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


class Canvas:
    """The few shapes that pictures need, drawn with drawsvg, which escapes all text."""

    def __init__(self) -> None:
        import drawsvg  # Late: most runs print only text.

        self._draw, self._shapes = drawsvg, []  # type: Any, list[Any]
        self.top = 0.0

    def box(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        self._shapes.append(self._draw.Rectangle(x, y + self.top, width, height, **style))

    def line(self, points: Sequence[tuple[float, float]], width: float = 1, **style: Any) -> None:
        flat = [round(number, 1) for x, y in points for number in (x, y + self.top)]
        style = {"stroke": INK, "stroke_linecap": "round", "stroke_linejoin": "round"} | style
        self._shapes.append(self._draw.Lines(*flat, fill="none", stroke_width=width, **style))

    def disc(self, x: float, y: float, radius: float, **style: Any) -> None:
        self._shapes.append(self._draw.Circle(round(x, 1), round(y + self.top, 1), radius, **style))

    def label(self, text: str, x: float, y: float, size: float, **style: Any) -> None:
        """Text whose middle height is at `y`."""
        style = {"text_anchor": "middle", "fill": INK, "font_family": "sans-serif"} | style
        baseline = round(y + self.top + 0.35 * size, 1)
        self._shapes.append(self._draw.Text(printable(text), size, round(x, 1), baseline, **style))

    def svg(self, width: float, height: float) -> str:
        size = round(width + 2 * MARGIN), round(height + 2 * MARGIN)
        drawing = self._draw.Drawing(*size, origin=(-MARGIN, -MARGIN))
        drawing.append(self._draw.Rectangle(-MARGIN, -MARGIN, *size, fill="white"))
        drawing.extend(self._shapes)
        return drawing.as_svg(header="")  # type: ignore[no-any-return]


class Text(Picture):
    r"""Lines of text, in a fixed-width font.

    Args:
        text: It is never read as markup.

    >>> from unriddle.pictures import Text
    >>> "1 &lt;" in Text("1 < 2").svg().replace("\xa0", " ")
    True
    """

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")

    def text(self) -> str:
        return "\n".join(self.lines)

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        for row, line in enumerate(self.lines):
            spaced = line.replace(" ", "\N{NO-BREAK SPACE}")
            canvas.label(spaced, 0, 22 * row + 11, 16, text_anchor="start", font_family="monospace")
        return 9.7 * max(map(width_of, self.lines)), 22 * len(self.lines)


class Stack(Picture):
    """Pictures, one below another."""

    def __init__(self, pictures: Sequence[Picture]) -> None:
        self.pictures = pictures

    def text(self) -> str:
        return "\n".join(picture.text() for picture in self.pictures)

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        start, widest = canvas.top, 0.0
        for picture in self.pictures:
            width, height = picture.paint(canvas)
            canvas.top, widest = canvas.top + height + 6, max(widest, width)
        canvas.top, height = start, canvas.top - start
        return widest, height


def printable(text: str) -> str:
    """The text with control characters, which XML forbids and terminals obey, made visible."""
    if text.replace("\n", "").isprintable():
        return text
    hidden = ("Cc", "Cs", "Cn")
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in hidden else char
        for char in text
    )


def width_of(text: str) -> int:
    """How many columns the text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def right_aligned(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text
