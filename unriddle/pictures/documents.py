"""Tables and figures with their captions, as Markdown, LaTeX or one web page."""

from __future__ import annotations

import base64
import html
import re
import textwrap
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import NamedTuple

from ..runtime.errors import warn
from .picture import printable
from .tables import Table, in_latex, in_markdown

#: What fits on a page of one column: characters across, and rows down.
_WIDEST_IN_PRINT, _MOST_ROWS_IN_PRINT = 64, 36
_BEYOND_PDFLATEX = "[^\0-\u017f–—‘’“”…]"


class Section(NamedTuple):
    heading: str
    #: It must make sense without the heading.
    caption: str
    #: A table, or a figure as SVG.
    body: Table | bytes


class Document(NamedTuple):
    """`cautions` are what a reader must know before trusting the rest."""

    title: str
    cautions: Sequence[str]
    sections: Sequence[Section]
    footnotes: Sequence[str]

    def text(self) -> str:
        parts = []
        for _, caption, table in self._tables():
            parts += [textwrap.fill(caption, 100), table.text()]
        return printable("\n\n".join([*parts, "\n".join([*self.footnotes, *self.cautions])])) + "\n"

    def markdown(self) -> str:
        parts = [f"# {in_markdown(self.title)}", *(f"**{in_markdown(x)}**" for x in self.cautions)]
        for heading, caption, table in self._tables():
            parts += [f"## {in_markdown(heading)}", in_markdown(caption), table.markdown()]
        return "\n\n".join([*parts, *map(in_markdown, self.footnotes)]) + "\n"

    def latex(self) -> str:
        """For `\\input`. The footnotes are comments, for the author to put into words."""
        notes = ["These tables need the packages booktabs and graphicx.", *self.footnotes]
        parts = ["\n".join(f"% {in_latex(note)}" for note in notes)]
        parts += [rf"\noindent\textbf{{{in_latex(each)}}}" for each in self.cautions]
        for heading, caption, table in self._tables():
            name = "-".join(re.findall("[a-z0-9]+", heading.lower()))
            for page, part in enumerate(table.in_parts(_MOST_ROWS_IN_PRINT)):
                more = f"{caption} (Continued.)", f"{name}-{page + 1}"
                parts.append(_float(part, *(more if page else (caption, name))))
        if beyond := re.search(_BEYOND_PDFLATEX, "\n".join(parts[1:])):
            warn(f"pdfLaTeX has no {beyond[0]}: use LuaLaTeX with a font that has, or rename it")
        return "\n\n".join(parts) + "\n"

    def html(self) -> str:
        parts = [f'<p class="caution">{_escaped(each)}</p>' for each in self.cautions]
        for heading, caption, body in self.sections:
            shown = body.html() if isinstance(body, Table) else _image(body, heading)
            parts.append(
                f"<h2>{_escaped(heading)}</h2><p>{_escaped(caption)}</p><div>{shown}</div>"
            )
        parts += [f'<p class="footnote">{_escaped(each)}</p>' for each in self.footnotes]
        page = Template(files(__package__).joinpath("document.html.template").read_text("utf-8"))
        return page.substitute(title=_escaped(self.title), body="\n".join(parts))

    def _tables(self) -> Iterator[tuple[str, str, Table]]:
        return ((x, y, body) for x, y, body in self.sections if isinstance(body, Table))


def _float(table: Table, caption: str, name: str) -> str:
    body = table.latex()
    if table.width > _WIDEST_IN_PRINT:
        fit = r"\ifdim\width>\linewidth\linewidth\else\width\fi"
        body = f"\\resizebox{{{fit}}}{{!}}{{%\n{body}}}"
    title = rf"\caption{{{in_latex(caption)}}}\label{{tab:{name}}}\smallskip"
    return "\n".join([r"\begin{table}[htbp]\centering", title, body, r"\end{table}"])


def _image(svg: bytes, heading: str) -> str:
    """As an image, since the ids within two SVGs on one page would clash."""
    data = base64.b64encode(svg).decode()
    return f'<img alt="{_escaped(heading)}" src="data:image/svg+xml;base64,{data}">'


def _escaped(text: str) -> str:
    return html.escape(printable(text))
