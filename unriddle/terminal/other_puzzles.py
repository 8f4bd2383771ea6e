"""The puzzles that a command has besides its first: those in its options, and in a suite."""

from pathlib import Path

from ..tasks.load.counterparts import counterpart, typed
from ..tasks.load.suites import read_suite

__all__ = ["counterpart", "inputs_of"]


def inputs_of(puzzles: list[str], suite: str | None = None) -> list[str]:
    """The files that they read. A suite in a pipe is passed over, as it can be read only once."""
    lines = [line for _, line in read_suite(suite)] if suite and Path(suite).is_file() else []
    lines += map(typed, [*puzzles, *(other for line in lines for other in line.versus)])
    return [*filter(None, [suite]), *(file for line in lines for file in line.inputs)]
