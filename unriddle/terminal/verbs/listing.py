"""The verbs `list` and `solvers`."""

from __future__ import annotations

from typing import Any

from ...puzzles import catalogue
from ...runtime.errors import ModelError
from ...solvers import registry
from ...solvers.protocol import Backend
from ..output import Output
from ..running import Exit
from ..values import signature


def list_puzzles(out: Output, as_json: bool) -> Exit:
    records = []
    for name, puzzle in catalogue.puzzles().items():
        if isinstance(puzzle, ModelError):
            out.note(f"warning: {puzzle}")
            continue
        summary = " ".join(puzzle.description.partition("\n\n")[0].split())
        records.append({"name": name, "parameters": signature(puzzle), "summary": summary})
    return _print(out, records, ["name", "parameters", "summary"], as_json)


def list_solvers(out: Output, as_json: bool) -> Exit:
    records = [_about(each) for each in [*registry.general_backends(), *registry.all_specialists()]]
    return _print(out, records, ["name", "summary", "tasks", "state"], as_json)


def _about(backend: Backend) -> dict[str, Any]:
    try:
        reason = backend.unavailable()
        state = f"unavailable: {reason}" if reason else backend.version() or "ready"
    except Exception as error:  # A plug-in's fault is one row of the list.
        reason = state = f"broken: {error!r}"
    about = {"name": backend.name, "summary": backend.summary, "tasks": sorted(backend.tasks)}
    return about | {"available": not reason, "state": state, "options": dict(backend.defaults)}


def _print(out: Output, records: list[dict[str, Any]], columns: list[str], as_json: bool) -> Exit:
    if as_json:
        for record in records:
            out.json(record)
    else:
        rows = ([record[column] for column in columns] for record in records)
        out.table(
            columns, ([" ".join(c) if isinstance(c, list) else c for c in row] for row in rows)
        )
    return Exit.ANSWERED
