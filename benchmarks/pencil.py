"""Pencil puzzles beside puzzlekit, and shortest tours beside direct CP-SAT.

The puzzles are the example that puzzlekit has for each genre, and those in `pencil_puzzles/`, which
were generated and have one solution each. To add others, set UNRIDDLE_PUZZLES to a folder that has
a folder of .txt files for each genre.

A puzzle's time runs from its text to its answer, with `auto`, and a genre's is the geometric mean.
Each side first solves that example, untimed. puzzlekit has one worker, with or without CP-SAT's
linear relaxation, whichever is quicker. A run is cut off at 15 seconds, and then counts as 15.

On the tours, both times include building the model. CP-SAT has its circuit constraint, one worker
and `linearization_level=2`, without which it does not finish in 15 seconds.
"""

import contextlib
import io
import math
import os
import random
import re
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import networkx as nx
from comparing import heading, row
from timing import report, timed

from unriddle import Model, hamiltonian_cycle, load, solve, unique

LIMIT = 15
OWN = Path(__file__).with_name("pencil_puzzles")
#: The genres that puzzlekit has, with its names for them.
GENRES = {
    "slitherlink": "slitherlink",
    "masyu": "masyu",
    "hitori": "hitori",
    "nurikabe": "nurikabe",
    "star-battle": "starbattle",
    "kakuro": "kakuro",
    "kenken": "ken_ken",
    "skyscrapers": "skyscraper",
}


def puzzles(genre):
    """The text of each, with a size line and one space between cells, as puzzlekit needs."""
    from puzzlekit.solvers import get_solver_class

    files = [*OWN.glob(f"{genre}*.txt")]
    if folder := os.environ.get("UNRIDDLE_PUZZLES"):
        files += Path(folder, genre).glob("*.txt")
    texts = [get_solver_class(GENRES[genre]).metadata["input_example"]]
    texts += [text for file in sorted(files) for text in file.read_text().split("\n\n")]
    for text in texts:
        lines = [" ".join(line.split()) for line in text.strip().splitlines()]
        if text := "\n".join(line for line in lines if not line.startswith("#")):
            yield text


def ours(genre, text, verb=solve):
    """From the text to the checked answer. Each side first solves puzzlekit's example, untimed."""

    def prepare():
        def work(text):
            return verb(load(genre, text)).status

        solve(load(genre), solver="learn")  # The example may be too easy to load its modules.
        work(next(puzzles(genre)))
        return lambda: work(text)

    return timed(prepare, "solved" if verb is solve else "unique", LIMIT)


def theirs(genre, text):
    """On one worker, with or without CP-SAT's linear relaxation, whichever is quicker."""
    import puzzlekit

    def prepare(level):
        options = {"num_workers": 1, "linearization_level": level, "time_limit_sec": 2 * LIMIT}

        def work(text):
            with contextlib.redirect_stdout(io.StringIO()):
                return puzzlekit.solve(text, GENRES[genre], dict(options)).is_solved

        work(next(puzzles(genre)))
        return lambda: work(text)

    first = timed(partial(prepare, 0), True, LIMIT)
    second = timed(partial(prepare, 1), True, min(LIMIT, 3 + (first or LIMIT)))
    return min(filter(None, [first, second]), default=None)


def size_of(text):
    return "×".join(re.findall(r"\d+", text)[:2])


def pencil():
    """A run that is cut off counts as the limit."""
    heading(
        "Solving pencil puzzles",
        ["Genre", "Puzzles"],
        ["Ours cut off", "puzzlekit's cut off", "Ours (s)", "puzzlekit (s)", "Ratio", "Worst"],
    )
    ratios = []
    for genre in GENRES:
        texts = sorted(puzzles(genre), key=len)
        times = [(ours(genre, text), theirs(genre, text)) for text in texts]
        cut = [sum(pair[side] is None for pair in times) for side in (0, 1)]
        charged = [[seconds or LIMIT for seconds in pair] for pair in times]
        mine, peer = map(geometric_mean, zip(*charged, strict=True))
        ratios.append(mine / peer)
        sizes = f"{len(texts)}, {size_of(texts[0])} to {size_of(texts[-1])}"
        worst = max(a / b for a, b in charged)
        row(genre, sizes, *cut, *(f"{x:.2g}" for x in (mine, peer, mine / peer, worst)))
    row("**Geometric mean**", *[""] * 5, f"**{geometric_mean(ratios):.2g}**", "")

    heading("Proving large puzzles unique", ["Puzzle"], ["Seconds"])
    for file in sorted(OWN.glob("*-large.txt")):
        genre, text = file.stem.removesuffix("-large"), file.read_text()
        seconds = ours(genre, text, unique)
        row(f"{genre} {size_of(text)}", f"{seconds:.2g}" if seconds else "cut off")


def cities(count, seed):
    rng, graph = random.Random(seed), nx.complete_graph(count)
    points = [(rng.randrange(1000), rng.randrange(1000)) for _ in graph]
    for a, b in graph.edges:
        graph[a][b]["weight"] = round(math.dist(points[a], points[b]))
    return graph


def shortest_tour(graph):
    model = Model()
    model.minimize(hamiltonian_cycle(model, graph).cost())
    result = solve(model)
    return result.status == "optimal" and result.objective


def shortest_tour_directly(graph):
    """At its default level of linearisation, CP-SAT does not finish these in 15 seconds."""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    arcs = [(a, b, model.new_bool_var("")) for a in graph for b in graph[a]]
    model.add_circuit(arcs)
    model.minimize(sum(graph[a][b]["weight"] * taken for a, b, taken in arcs))
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    return solver.solve(model) == cp_model.OPTIMAL and round(solver.objective_value)


def tours():
    def seconds(method, graph, best):
        def prepare():
            method(cities(12, 0))  # Loads its modules.
            return lambda: method(graph)

        return timed(prepare, best, LIMIT)

    def rows():
        for seed in range(8):
            best = shortest_tour_directly(graph := cities(50, seed))
            methods = shortest_tour, shortest_tour_directly
            yield f"50 cities, seed {seed}", *(seconds(each, graph, best) for each in methods)

    report("A shortest tour, proved", "auto", "direct CP-SAT", rows())
