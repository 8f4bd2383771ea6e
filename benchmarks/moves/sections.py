"""Puzzles of moves, on one core. UNRIDDLE_CASES is a regular expression that picks cases by name.

- `moves_reachable` sets `reachable` beside `by_hand.py`, and compares every distance. Our time
  includes building the model. Our memory is the rise in the peak resident size after a tiny run,
  and is given from 500,000 states. Hanoi and peg solitaire declare symmetries, so there we may hold
  fewer states than we count.
- `moves_plans` sets `unriddle solve` beside Fast Downward, each from one run of whole processes,
  and compares the costs. *Search* leaves out our starting and building, and its translator, but
  neither side's pattern databases. A run is cut off at 20 seconds, and then counts as 20.
- `moves_korf` solves those of Korf's 15-puzzles that take up to 55 moves. Set UNRIDDLE_KORF to a
  file with a line for each: its number, its 16 tiles, and its published length.
"""

import compileall
import json
import os
import re
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from comparing import heading, place_in, row
from timing import UNRIDDLE, measured

import unriddle
from unriddle import load, reachable, solve

from . import by_hand, downward, own, pddl
from .cases import OWN_SPACES, PLANS, SPACES

LIMIT = 20
MANY_STATES = 500_000
LONGEST = 55


def picked(cases):
    wanted = os.environ.get("UNRIDDLE_CASES", "")
    return [(name, case) for name, case in cases.items() if re.search(wanted, name)]


def namesake(module, puzzle):
    return getattr(module, puzzle.replace("-", "_"))


def figures(*values):
    return (f"{value:.3g}" if value else "cut off" for value in values)


def surveyed(build):
    def prepare():
        reachable(load("hanoi", 3))  # Loads the modules.
        return lambda: dict(reachable(build()))

    return measured(prepare)


def moves_reachable():
    columns = "States", "reachable (s)", "By hand (s)", "Ratio", "Bytes a state"
    heading("Every reachable state, beside a search by hand", ["Space"], columns)
    for name, (puzzle, values) in picked(SPACES | OWN_SPACES):
        build = load(puzzle).origin.puzzle if name in SPACES else namesake(own, puzzle)
        search = partial(namesake(by_hand, puzzle), **values)
        theirs, ours = measured(lambda search=search: search), surveyed(partial(build, **values))
        states = sum(theirs.answer.values())
        if not ours:
            row(name, f"{states:,}", *figures(None, theirs.seconds), "", "")
            continue
        assert ours.answer == theirs.answer, name
        memory = f"{ours.memory / states:.0f}" if states >= MANY_STATES else ""
        ratio = f"{ours.seconds / theirs.seconds:.2g}"
        row(name, f"{states:,}", *figures(ours.seconds, theirs.seconds), ratio, memory)


def planned(puzzle, values):
    """Our seconds in all, those of search, and the plan's cost; or None."""
    typed = {x: ",".join(map(str, y)) if isinstance(y, list) else y for x, y in values.items()}
    command = [*UNRIDDLE, "solve", puzzle, *(f"{x}={y}" for x, y in typed.items()), "--json"]
    if not (done := downward.process(command, LIMIT)):
        return None
    result = json.loads(done[1])
    assert result["status"] == "optimal", result
    return done[0], result["seconds"], result["objective"]


def moves_plans():
    compileall.compile_dir(Path(unriddle.__file__).parent, quiet=1)  # As installing it does.
    columns = "Cost", "Ours (s)", "Peer (s)", "Ratio", "Our search (s)", "Its search (s)", "Ratio"
    heading("Optimal plans, beside Fast Downward", ["Instance", "Its heuristic"], columns)
    whole, search = [], []
    for name, (puzzle, values) in picked(PLANS):
        ours = planned(puzzle, values) or [None] * 3
        tasks = namesake(pddl, puzzle)(**values)
        theirs = downward.quickest(puzzle, tasks, LIMIT) or [None, None, "", None]
        assert len({ours[-1], theirs[-1]} - {None}) <= 1, (name, ours, theirs)
        cells = []
        for ratios, mine, peer in zip((whole, search), ours, theirs, strict=False):
            ratios.append((mine or LIMIT) / (peer or LIMIT))
            cells += [*figures(mine, peer), f"{ratios[-1]:.2g}"]
        row(name, theirs[2], ours[-1] or theirs[-1], *cells)
    if whole:
        means = [f"**{geometric_mean(ratios):.2g}**" for ratios in (whole, search)]
        row("**Geometric mean**", "", "", "", "", means[0], "", "", means[1])


def moves_korf():
    def prepare(tiles):
        grid = [tiles[i : i + 4] for i in range(0, 16, 4)]
        return lambda: solve(load("sliding-tiles", grid=grid, gap="first")).objective

    if not (path := place_in("UNRIDDLE_KORF")):
        return
    lines = ([*map(int, line.split())] for line in path.read_text().splitlines() if line.strip())
    boards = {f"#{n}": (tiles, length) for n, *tiles, length in lines if length <= LONGEST}
    heading("Korf's 15-puzzles", ["Board"], ["Moves", "Time (s)", "Memory (MB)"])
    runs = []
    for name, (tiles, length) in (boards := picked(boards)):
        if not (run := measured(partial(prepare, tiles), repeats=1)):
            row(name, length, "cut off", "")
            continue
        assert run.answer == length, (name, run.answer)
        runs.append((run.seconds, run.memory / 2**20))
        row(name, length, f"{run.seconds:.3g}", f"{runs[-1][1]:.0f}")
    for title, summary in [("Median", median), ("Worst", max)] if runs else []:
        seconds, memory = map(summary, zip(*runs, strict=True))
        row(f"**{title}, of {len(runs)} of {len(boards)}**", "", f"{seconds:.3g}", f"{memory:.0f}")
