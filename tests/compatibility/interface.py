"""Describes the command line of whichever Unriddle is imported, as plain data."""

import json
import shlex
import subprocess
import sys

import typer.main

from unriddle import cli

COMMANDS = [
    "solve queens 4 --all",
    "solve queens n=3..4",
    "solve golomb 4",
    "solve primes below=20",
    "solve queens 4 --solver exhaustive",
    "solve queens 200 --time-limit 0",
    "count queens 5",
    "count queens 30 --time-limit 0.2",
    "count queens n=-1..0",
    "check queens 4 --solver backtrack --solver exhaustive",
    "sample queens 5 -k 2 --seed 1",
    "unique queens 4",
    "explain sudoku 11..............",
    "generate sudoku size=4 --seed 1",
    "trials knight-tour 5 --runs 3 --solver warnsdorff",
    "trials knight-tour 5 --table",
    "compare queens 4 --solver backtrack --repeats 1",
    "fuzz --models 1 --solver backtrack",
    "list",
    "solvers",
]


def run(*words):
    command = [sys.executable, "-m", "unriddle", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def printed(command):
    """Its exit code, and the path of every key in the JSON that it prints."""
    done = run(*shlex.split(command), "--json")
    paths = {path for line in done.stdout.splitlines() for path in _key_paths(json.loads(line))}
    return {"exit": done.returncode, "keys": " ".join(sorted(paths))}


def _key_paths(value, above=""):
    if isinstance(value, list):
        for each in value:
            yield from _key_paths(each, above)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield above + key
            if key not in ("differences", "histogram"):  # Their keys are data.
                yield from _key_paths(each, f"{above}{key}.")


def flags():
    """For each verb, each of its flags with what it takes."""
    main, fzn = map(typer.main.get_command, (cli.program(), cli.program_for_minizinc()))
    commands = main.commands | {"unriddle": main, "fzn-unriddle": fzn}
    return {
        verb: {flag: _takes(each) for each in command.params for flag in each.opts}
        for verb, command in commands.items()
    }


def _takes(parameter):
    what = "nothing" if getattr(parameter, "is_flag", False) else parameter.type.name
    what = what.replace("text", "str").replace("integer", "int")  # As older Typers call them.
    return what + ", repeated" * parameter.multiple + ", required" * parameter.required
