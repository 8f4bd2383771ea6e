"""Proving variant sudokus unique, beside sigh/Interactive-Sudoku-Solver, which needs Node.js.

UNRIDDLE_ISS is the folder of its source. UNRIDDLE_ISS_COLLECTIONS names those of its collections
that are to run, with commas between. The puzzles in `own.txt` were generated, and always run.

We use `auto`, and building the model is timed. The peer has the best of up to five runs; the
manual's figures are for its commit e373f98, on Node.js 20. A puzzle counts if it takes the peer
from 0.02 to 10 seconds, and if we have modelled its rules.
"""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

from timing import on_one_core, report, timed

from unriddle import unique

from .rules import Sudoku

QUICKEST, SLOWEST = 0.02, 10  # The peer's seconds, for a puzzle to count.
LIMIT = 60
TUNED_ON = "TAREK_ALL,EXTREME_KILLERS,DISPLAYED_EXAMPLES"


def timed_by_the_peer(folder, collections):
    """Each puzzle's rules, with the peer's time and its number of solutions, up to two."""
    lines = Path(__file__).with_name("own.txt").read_text().splitlines()
    texts = dict(line.split() for line in lines)
    done = subprocess.run(
        ["node", Path(__file__).with_name("peer.mjs"), Path(folder).resolve()],
        input=json.dumps({"collections": collections, "texts": texts, "limit": SLOWEST}),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        preexec_fn=on_one_core,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def status(puzzle):
    return unique(Sudoku(puzzle["sides"][0], puzzle["rules"]).model).status


def prepared(puzzle):
    for solver in "auto", "backtrack", "learn":  # Loads the modules, presolve's among them.
        unique(Sudoku(4, []).model, solver=solver)
    return partial(status, puzzle)


def variant_sudokus():
    if not (folder := os.environ.get("UNRIDDLE_ISS")):
        print("\nVariant sudokus are skipped: set UNRIDDLE_ISS.")
        return
    collections = os.environ.get("UNRIDDLE_ISS_COLLECTIONS", TUNED_ON).split(",")
    puzzles = timed_by_the_peer(folder, collections)
    puzzles = [each for each in puzzles if QUICKEST <= (each["seconds"] or 0) <= SLOWEST]

    def rows():
        for each in filter(Sudoku.can_state, puzzles):
            expected = ["none", "unique", "multiple"][each["solutions"]]
            ours = timed(partial(prepared, each), expected, LIMIT)
            yield f"{each['group']}: {each['name']}", ours or LIMIT, each["seconds"]

    report("Variant sudokus, proved unique", "auto", "ISS", rows())
    left = [each["name"] for each in puzzles if not Sudoku.can_state(each)]
    print(f"\nLeft out, for a rule or a shape that is not modelled: {', '.join(left) or 'none'}.")
