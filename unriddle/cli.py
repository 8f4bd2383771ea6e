"""The command line: arguments in, tasks called, results shown."""

import gc
import importlib
import io
import re
import signal
import sys
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from . import __version__
from .crosscheck.selection import DEFAULT_TIME_LIMIT
from .setting.deduction.difficulty import LEVELS
from .setting.generation.patterns import PATTERNS
from .terminal.output import Output
from .terminal.running import Exit, guarded

app = typer.Typer(
    help="Write a puzzle once; several solvers solve it, count it and check one another.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

fzn_app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

PUZZLE_HELP = "A catalogue name, file.py[:function], file.mzn, file.fzn, an equation or an address."
Puzzle = Annotated[str, Argument(metavar="PUZZLE", help=PUZZLE_HELP)]
Values = Annotated[
    list[str] | None,
    Argument(
        metavar="[VALUE | NAME=VALUE]...", help="The puzzle's parameters. n=4..10 is a sweep."
    ),
]
File = Annotated[
    list[str] | None,
    Option("-f", "--file", metavar="FILE", help="Read the first parameter from each; - is stdin."),
]
Solvers = Annotated[
    list[str] | None,
    Option("--solver", metavar="NAME", help="A back end, or NAME:OPTION=VALUE,..."),
]
TimeLimit = Annotated[float | None, Option(metavar="SECONDS", min=0, help="For each instance.")]
Seed = Annotated[int | None, Option(help="Makes random choices repeatable.")]
Workers = Annotated[int, Option(min=1, max=1024, help="How many processes share the work.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object for each instance.")]
Prove = Annotated[bool, Option("--prove", help="Verify a proof of the answer before giving it.")]
Svg = Annotated[str | None, Option(metavar="FILE", help="Save each solution's picture.")]
Over = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="Solutions that agree on these variables count once."),
]
By = Annotated[
    str | None,
    Option(metavar="NAME", help="For each value of NAME, NAME[I], sum(ARRAY) or len(ROUTE)."),
]
Marginals = Annotated[bool, Option("--marginals", help="For each value of every variable.")]
UpToSymmetry = Annotated[
    bool,
    Option("--up-to-symmetry", help="Solutions that the puzzle's symmetries relate count once."),
]


class Command(TyperCommand):
    """It refuses a second value for an option that takes one, where Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option, times in Counter(given).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{' / '.join(option.opts)} is given twice: keep one")
        return super().parse_args(ctx, args)


def verbs(module: str) -> Any:
    """A module of `terminal.verbs`. To import them all would take longer than a small puzzle."""
    return importlib.import_module(f".terminal.verbs.{module}", __package__)


def run(verb: Any, arguments: dict[str, Any]) -> NoReturn:
    """Each of a command's options fills the verb's field of the same name."""
    options = dict(arguments)
    named = options.pop("puzzle"), options.pop("values"), options.pop("file")
    raise typer.Exit(verb(solvers=options.pop("solver", None) or [], **options).run(*named))


def plainly(work: Callable[[Output], Exit]) -> NoReturn:
    out = Output()
    raise typer.Exit(guarded(out, lambda: work(out)))


def print_version(asked: bool) -> None:
    if asked:
        print(f"unriddle {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


# fmt: off
@app.command(cls=Command)
def solve(
    puzzle: Puzzle, values: Values = None, file: File = None,
    every: Annotated[bool, Option("--all", help="Every solution, or every optimal one.")] = False,
    limit: Annotated[int | None, Option(metavar="K", min=1, help="At most K solutions.")] = None,
    over: Over = None, svg: Svg = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, cluster: Cluster = None, json: Json = False,
    prove: Prove = False, up_to_symmetry: UpToSymmetry = False,
) -> None:
    """Find a solution, the best one, or all of them."""
    run(verbs("solve").Solve, locals())


@app.command(cls=Command)
def count(
    puzzle: Puzzle, values: Values = None, file: File = None, over: Over = None,
    by: By = None, marginals: Marginals = False, up_to_symmetry: UpToSymmetry = False,
    svg: Annotated[str | None, Option(metavar="FILE", help="Save the chart.")] = None,
    checkpoint: Annotated[str | None, Option(metavar="FILE", help="Save and resume here.")] = None,
    solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, cluster: Cluster = None, json: Json = False,
) -> None:
    """Count the solutions, exactly."""
    run(verbs("count").Count, locals())


@app.command(cls=Command)
def check(
    puzzle: Puzzle, values: Values = None, file: File = None, over: Over = None, svg: Svg = None,
    by: By = None, marginals: Marginals = False, up_to_symmetry: UpToSymmetry = False,
    solver: Solvers = None, time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Ask several back ends, and compare their answers."""
    run(verbs("check").Check, locals())


@app.command(cls=Command)
def sample(
    puzzle: Puzzle, values: Values = None, file: File = None,
    k: Annotated[int, Option("-k", min=0, help="How many to draw.")] = 1,
    svg: Svg = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Draw solutions uniformly at random."""
    run(verbs("sample").Sample, locals())


@app.command(cls=Command)
def unique(
    puzzle: Puzzle, values: Values = None, file: File = None, over: Over = None, svg: Svg = None,
    solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, cluster: Cluster = None, json: Json = False,
    prove: Prove = False,
) -> None:
    """Prove that there is one solution, or show two."""
    run(verbs("unique").Unique, locals())


@app.command(cls=Command)
def prove(
    puzzle: Puzzle,
    output: Annotated[str, Option("-o", "--output", metavar="FILE", help="FILE.gz is compressed.")],
    values: Values = None, file: File = None, over: Over = None, solver: Solvers = None,
    time_limit: TimeLimit = None, seed: Seed = None, json: Json = False,
) -> None:
    """Write a proof that there is no solution, no better one, or no other."""
    run(verbs("proofs").Prove, locals())


@app.command(cls=Command)
def verify(
    puzzle: Puzzle, proof: Annotated[str, Option(metavar="FILE", help="What prove wrote.")],
    values: Values = None, file: File = None, over: Over = None,
    time_limit: TimeLimit = None, json: Json = False,
) -> None:
    """Check a proof."""
    run(verbs("proofs").Verify, locals())


@app.command(cls=Command)
def explain(
    puzzle: Puzzle, values: Values = None, file: File = None, over: Over = None,
    solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Say which clues conflict, or which can go."""
    run(verbs("explain").Explain, locals())


@app.command(cls=Command)
def hint(
    puzzle: Puzzle, values: Values = None, file: File = None,
    known: Annotated[str | None, Option(metavar="FILE", help="What is filled in so far.")] = None,
    over: Over = None, solver: Solvers = None, time_limit: TimeLimit = None, json: Json = False,
) -> None:
    """Say what is easiest to fill in next, and why."""
    run(verbs("reasoning").Hint, locals())


@app.command(cls=Command)
def steps(
    puzzle: Puzzle, values: Values = None, file: File = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Save a page that shows them.")] = None,
    over: Over = None, solver: Solvers = None, time_limit: TimeLimit = None, json: Json = False,
) -> None:
    """Solve a puzzle as a person would, with the reasons for each step."""
    run(verbs("reasoning").Steps, locals())


@app.command(cls=Command)
def grade(
    puzzle: Puzzle, values: Values = None, file: File = None, over: Over = None,
    solver: Solvers = None, time_limit: TimeLimit = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Say how hard a puzzle is for a person."""
    run(verbs("reasoning").Grade, locals())


@app.command(cls=Command)
def generate(
    puzzle: Puzzle, values: Values = None, file: File = None,
    k: Annotated[int, Option("-k", min=1, help="How many to make.")] = 1,
    difficulty: Annotated[str | None, Option(metavar="LEVEL", help=", ".join(LEVELS))] = None,
    pattern: Annotated[str | None, Option(metavar="NAME", help=", ".join(PATTERNS))] = None,
    pdf: Annotated[str | None, Option(metavar="FILE", help="Save them as a booklet.")] = None,
    svg: Annotated[str | None, Option(metavar="FILE", help="Save each puzzle's picture.")] = None,
    over: Over = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Make new puzzles, each with one solution. rows=R cols=C gives their size."""
    run(verbs("generate").Generate, locals())


@app.command(cls=Command)
def trials(
    puzzle: Puzzle, values: Values = None, file: File = None,
    runs: Annotated[int | None, Option(metavar="K", min=1, help="1,000 by default.")] = None,
    until_solved: Annotated[bool, Option("--until-solved", help="Go on to a success.")] = False,
    table: Annotated[bool, Option("--table", help="Show the heuristics' scores.")] = False,
    svg: Svg = None, solver: Solvers = None, time_limit: TimeLimit = None,
    seed: Seed = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Run heuristics many times, and tabulate how far they get."""
    run(verbs("trials").RunTrials, locals())


@app.command(cls=Command)
def compare(
    puzzle: Puzzle, values: Values = None, file: File = None,
    task: Annotated[str | None, Option(help="solve, all, count or optimum.")] = None,
    repeats: Annotated[int, Option(min=1, help="Runs of each back end.")] = 3,
    memory_limit: Annotated[float | None, Option(metavar="MB", min=1, help="For each run.")] = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Save the rows.")] = None,
    plot: Annotated[str | None, Option(metavar="FILE", help="Save plots of the runs.")] = None,
    solver: Solvers = None, time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    seed: Seed = None, workers: Workers = 1, cluster: Cluster = None, json: Json = False,
) -> None:
    """Time back ends against each other, and cross-check them."""
    run(verbs("compare").Compare, locals())


@app.command(cls=Command)
def export(
    puzzle: Puzzle,
    to: Annotated[str, Option(metavar="FORMAT", help="dimacs, flatzinc, puzzlink, svg or text.")],
    values: Values = None, file: File = None,
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE")] = None,
) -> None:
    """Write the model for other solvers, or the puzzle as an address or a picture."""
    run(verbs("export").Export, locals())


@app.command(cls=Command)
def fuzz(
    models: Annotated[int, Option(min=1, help="How many random models.")] = 1000,
    seed: Annotated[int, Option(help="The first model's seed.")] = 0,
    solver: Solvers = None, workers: Workers = 1, json: Json = False,
) -> None:
    """Test the back ends against brute force, on random models."""
    seeds = range(seed, seed + models)
    plainly(lambda out: verbs("fuzz").run_fuzzer(out, solver or [], seeds, workers, json))


@fzn_app.command(cls=Command)
def fzn(
    file: Annotated[str, Argument(metavar="MODEL.fzn")],
    every: Annotated[bool, Option("-a", help="All solutions, or each better one.")] = False,
    improving: Annotated[bool, Option("-i", help="With an objective, each better one.")] = False,
    limit: Annotated[int | None, Option("-n", min=0, help="With no objective, so many.")] = None,
    free: Annotated[bool, Option("-f", help="Ignore search annotations.")] = False,
    workers: Annotated[int, Option("-p", min=0, help="How many cores to use; 0 for all.")] = 1,
    seed: Annotated[int | None, Option("-r", help="The random seed.")] = None,
    statistics: Annotated[bool, Option("-s", help="Print statistics.")] = False,
    verbose: Annotated[bool, Option("-v", help="Log to standard error.")] = False,
    milliseconds: Annotated[int | None, Option("-t", min=0, help="A time limit in ms.")] = None,
    backend: Annotated[str, Option("-b", "--backend", "--solver", help="The back end.")] = "auto",
) -> None:
    """Solve a FlatZinc file, as MiniZinc expects of a solver."""
    flags = {name: value for name, value in locals().items() if name != "file"}
    plainly(lambda out: verbs("minizinc").FlatZincRun(out=out, **flags).run(file))
# fmt: on


@app.command(cls=Command)
def new(name: Annotated[str, Argument(help="Writes NAME.py and test_NAME.py.")]) -> None:
    """Start a puzzle of your own."""
    plainly(lambda out: verbs("new").write_new_puzzle(name, out))


@app.command(cls=Command)
def register_minizinc(
    folder: Annotated[str | None, Option(help="In place of ~/.minizinc/solvers.")] = None,
) -> None:
    """Make `minizinc --solver unriddle` work."""
    plainly(lambda out: verbs("minizinc").register(out, folder))


@app.command("list", cls=Command)
def list_puzzles(json: Json = False) -> None:
    """List the catalogue's puzzles."""
    plainly(lambda out: verbs("listing").list_puzzles(out, json))


@app.command(cls=Command)
def solvers(json: Json = False) -> None:
    """List the back ends, and whether each can run here."""
    plainly(lambda out: verbs("listing").list_solvers(out, json))


def main() -> None:
    _start(app, "unriddle")


def main_for_minizinc() -> None:
    _start(fzn_app, "fzn-unriddle")


def _start(program: typer.Typer, name: str) -> None:
    sys.set_int_max_str_digits(0)  # A model's numbers have a limit of their own.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no process is left behind.
    # A model is millions of objects with no cycles, which the collector would keep going over.
    gc.set_threshold(100_000, 20, 20)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A space keeps a negative value from being taken for an option.
    words = [f" {word}" if re.match(r"-\d", word) else word for word in sys.argv[1:]]
    program(words, prog_name=name)
