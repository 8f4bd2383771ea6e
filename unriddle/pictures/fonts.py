"""The fonts that a PDF embeds: DejaVu, of which matplotlib ships a copy."""

from __future__ import annotations

import functools
import importlib.util
import unicodedata
from pathlib import Path
from typing import Any

from reportlab.pdfbase.pdfmetrics import getFont
from svglib.fonts import FontMap

from ..runtime.errors import ModelError

PLAIN, BOLD, _FIXED = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"


@functools.cache
def font_map() -> Any:
    """For the families that our SVG names. This also makes them known to ReportLab."""
    package: Any = importlib.util.find_spec("matplotlib")  # To import it would take a while.
    folder, fonts = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf", FontMap()
    for family, weight, name in [
        ("sans-serif", "normal", PLAIN),
        ("sans-serif", "bold", BOLD),
        ("monospace", "normal", _FIXED),
    ]:
        fonts.register_font(family, str(folder / f"{name}.ttf"), weight, rlgFontName=name)
    return fonts


def check_letters(text: str) -> None:
    """Refuse any that would print as a block, or in the wrong order."""
    font_map()
    glyphs = getFont(PLAIN).face.charToGlyph
    if missing := sorted(
        letter
        for letter in set(text)
        if letter.isprintable()
        and (ord(letter) not in glyphs or unicodedata.bidirectional(letter) in ("R", "AL"))
    ):
        raise ModelError(
            f"a booklet cannot print {' '.join(missing[:10])}: write its title, its rules and its "
            "pictures in Latin, Greek or Cyrillic letters, or save the pictures as SVG"
        )
