"""The command line: arguments in, tasks called, results shown."""

import io
import sys
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from . import __version__
from .tasks.checking import DEFAULT_TIME_LIMIT
from .terminal import listing
from .terminal.checking import Check
from .terminal.output import Output
from .terminal.running import guarded
from .terminal.solving import Count, Sample, Solve

app = typer.Typer(
    help="Write a puzzle once; several solvers solve it, count it and check one another.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

PUZZLE_HELP = "A catalogue name, file.py[:function], file.fzn, or an equation."
Puzzle = Annotated[str, Argument(metavar="PUZZLE", help=PUZZLE_HELP)]
Values = Annotated[
    list[str] | None,
    Argument(
        metavar="[VALUE | NAME=VALUE]...", help="The puzzle's parameters. n=4..10 is a sweep."
    ),
]
File = Annotated[
    str | None,
    Option("-f", "--file", metavar="FILE", help="Read the first parameter from here; - is stdin."),
]
Solvers = Annotated[
    list[str] | None,
    Option("--solver", metavar="NAME", help="A back end, or NAME:OPTION=VALUE,..."),
]
TimeLimit = Annotated[float | None, Option(metavar="SECONDS", min=0, help="For each instance.")]
Seed = Annotated[int | None, Option(help="Makes random choices repeatable.")]
Workers = Annotated[int, Option(min=1, max=1024, help="How many processes share the work.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object for each instance.")]
Svg = Annotated[str | None, Option(metavar="FILE", help="Save each solution's picture.")]
Over = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="Solutions that agree on these variables count once."),
]


def leave(code: int) -> NoReturn:
    raise typer.Exit(int(code))


def print_version(asked: bool) -> None:
    if asked:
        print(f"unriddle {__version__}")
        leave(0)


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


# fmt: off
@app.command()
def solve(
    puzzle: Puzzle, values: Values = None, file: File = None,
    every: Annotated[bool, Option("--all", help="Every solution, or every optimal one.")] = False,
    limit: Annotated[int | None, Option(metavar="K", min=1, help="At most K solutions.")] = None,
    over: Over = None, svg: Svg = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Find a solution, the best one, or all of them."""
    leave(Solve(
        every=every, limit=limit, over=over, svg=svg,
        solvers=solver or [], time_limit=time_limit, seed=seed, workers=workers, json=json,
    ).run(puzzle, values, file))


@app.command()
def count(
    puzzle: Puzzle, values: Values = None, file: File = None,
    over: Over = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Count the solutions, exactly."""
    leave(Count(
        over=over,
        solvers=solver or [], time_limit=time_limit, seed=seed, workers=workers, json=json,
    ).run(puzzle, values, file))


@app.command()
def check(
    puzzle: Puzzle, values: Values = None, file: File = None,
    over: Over = None, svg: Svg = None, solver: Solvers = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Ask several back ends, and compare their answers."""
    leave(Check(
        over=over, svg=svg,
        solvers=solver or [], time_limit=time_limit, seed=seed, workers=workers, json=json,
    ).run(puzzle, values, file))


@app.command()
def sample(
    puzzle: Puzzle, values: Values = None, file: File = None,
    k: Annotated[int, Option("-k", min=0, help="How many to draw.")] = 1,
    svg: Svg = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Draw solutions uniformly at random."""
    leave(Sample(
        k=k, svg=svg,
        solvers=solver or [], time_limit=time_limit, seed=seed, workers=workers, json=json,
    ).run(puzzle, values, file))
# fmt: on


@app.command("list")
def list_puzzles(json: Json = False) -> None:
    """List the catalogue's puzzles."""
    out = Output()
    leave(guarded(out, lambda: listing.list_puzzles(out, json)))


@app.command()
def solvers(json: Json = False) -> None:
    """List the back ends, and whether each can run here."""
    out = Output()
    leave(guarded(out, lambda: listing.list_solvers(out, json)))


def main() -> None:
    sys.set_int_max_str_digits(0)  # A model's numbers have a limit of their own.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="unriddle")
