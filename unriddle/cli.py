"""The command line. Each file in `terminal/verbs` is a command."""

import gc
import importlib
import inspect
import io
import pkgutil
import re
import signal
import sys
from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from . import __version__
from .terminal import verbs
from .terminal.command import Command

_PLAIN: Any = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}


class _Strict(TyperCommand):
    """It refuses a second value for an option that takes one, where Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option, times in Counter(given).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{' / '.join(option.opts)} is given twice: keep one")
        return super().parse_args(ctx, args)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"unriddle {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Write a puzzle once; several solvers solve it, count it and check one another."""


def _add(app: typer.Typer, name: str, module: str) -> None:
    """Add the one command that the module defines."""
    found = vars(importlib.import_module(module)).values()
    (command,) = (
        x for x in found if inspect.isclass(x) and x.__module__ == module and issubclass(x, Command)
    )

    def run(**options: object) -> None:
        raise typer.Exit(command(**options).main())

    run.__signature__ = inspect.Signature(command.parameters())  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in command.parameters()}
    app.command(name, cls=_Strict, help=command.__doc__)(run)


def program(wanted: str = "") -> typer.Typer:
    """With just that command, if there is one: to import all takes longer than a small puzzle."""
    helping = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(callback=_options, no_args_is_help=True, context_settings=helping, **_PLAIN)
    files = {x.name.replace("_", "-"): x.name for x in pkgutil.iter_modules(verbs.__path__)}
    for name in [wanted] if wanted in files else [] if wanted == "--version" else files:
        _add(app, name, f"{verbs.__name__}.{files[name]}")
    return app


def program_for_minizinc() -> typer.Typer:
    _add(app := typer.Typer(**_PLAIN), "fzn", "unriddle.terminal.fzn")
    return app


def main() -> None:
    _start(program(*sys.argv[1:2]), "unriddle")


def main_for_minizinc() -> None:
    _start(program_for_minizinc(), "fzn-unriddle")


def _start(app: typer.Typer, name: str) -> None:
    sys.set_int_max_str_digits(0)  # A model's numbers have a limit of their own.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no process is left behind.
    # A model is millions of objects with no cycles, which the collector would keep going over.
    gc.set_threshold(100_000, 20, 20)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A space keeps a negative value from being taken for an option.
    words = [f" {word}" if re.match(r"-\d", word) else word for word in sys.argv[1:]]
    app(words, prog_name=name)
