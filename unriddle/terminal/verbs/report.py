"""`unriddle report`. Its exit code is 4 if the stored answers disagree."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ...pictures.plots import check_format
from ...runtime.files import write_whole
from ...tasks.compare import Comparison
from ..command import Command, Exit
from ..options import OutputFile
from ..picture_files import check_outputs

_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".html": "html", ".htm": "html", ".csv": "csv"}
_TO = Option(metavar="FORMAT", help="markdown, latex, html, csv or text. By default, as -o ends.")


def _figure(words: str) -> Any:
    return Option(metavar="FILE", help=f"Save a plot of {words}.")


def _only(flag: str, words: str) -> Any:
    return Option(flag, metavar="NAME", help=f"Report only on the {words} so named.")


class Report(Command):
    """Score the runs that compare has stored, and plot them."""

    store: Annotated[str, Argument(metavar="STORE", help="What compare --store wrote.")]
    to: Annotated[str | None, _TO] = None
    output: OutputFile = None
    cactus: Annotated[str | None, _figure("how many instances are solved in each time")] = None
    scatter: Annotated[str | None, _figure("the best back end's times against the others'")] = None
    anytime: Annotated[str | None, _figure("how the objective improves with time")] = None
    solvers: Annotated[list[str] | None, _only("--solver", "back ends")] = None
    instances: Annotated[list[str] | None, _only("--instance", "instances or problems")] = None
    json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False

    def run(self) -> Exit:
        figures = {"cactus": self.cactus, "scatter": self.scatter, "anytime": self.anytime}
        plots = {kind: path for kind, path in figures.items() if path}
        check_outputs([*filter(None, [self.output]), *plots.values()], [self.store])
        for path in plots.values():
            check_format(Path(path).suffix)
        only = {"solvers": self.solvers or (), "instances": self.instances or ()}
        result = Comparison.load(self.store, **only)
        is_wanted = self.output or not (self.json or (plots and not self.to))
        text = result.report(self._format()) if is_wanted else ""
        for kind, path in plots.items():
            result.plot(path, kind)
        if self.output:
            write_whole(self.output, text)
        if self.json:
            self.out.json(result.to_dict())
        elif not self.output:
            self.out.write(text)
        for disagreement in result.disagreements:
            self.out.note(f"DISAGREE: {disagreement}")
        return Exit.WRONG if result.disagreements else Exit.ANSWERED

    def _format(self) -> str:
        return self.to or _BY_SUFFIX.get(Path(self.output or "").suffix.lower(), "text")
