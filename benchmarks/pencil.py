"""Pencil puzzles beside puzzlekit, and shortest tours beside direct CP-SAT.

The puzzles are an example of each genre, puzzlekit's if it has one, and those in
`pencil_puzzles/`, which were generated and have one solution each.

To add others, set UNRIDDLE_PUZZLES to a folder that has a folder of .txt files for each genre. A
file NAME.answer beside NAME.txt has its answer, as a size line and a grid, and ours is checked
against that. To run only some genres, name them in UNRIDDLE_GENRES, where `first` and `second`
stand for the two sets below.

A puzzle's time runs from its text to its answer, with `auto`, and a genre's is the geometric mean.
Each side first solves that example, untimed. puzzlekit has one worker, with or without CP-SAT's
linear relaxation, whichever is quicker. A run is cut off at 15 seconds, and then counts as 15.
puzzlekit's binairo lets rows be equal. So does ours, unless the answer beside it has none that are.

On the tours, both times include building the model. CP-SAT has its circuit constraint, one worker
and `linearization_level=2`, without which it does not finish in 15 seconds.
"""

import contextlib
import gc
import io
import math
import os
import random
import re
import sys
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean

import networkx as nx
from comparing import heading, row
from timing import report, timed

from unriddle import Model, hamiltonian_cycle, load, solve, unique

LIMIT = 15
OWN = Path(__file__).with_name("pencil_puzzles")
#: Each genre, with puzzlekit's name for it if that has it.
FIRST = {
    "slitherlink": "slitherlink",
    "masyu": "masyu",
    "hitori": "hitori",
    "nurikabe": "nurikabe",
    "star-battle": "starbattle",
    "kakuro": "kakuro",
    "kenken": "ken_ken",
    "skyscrapers": "skyscraper",
}
SECOND = {
    **{name: name for name in ["akari", "yajilin", "heyawake", "lits", "norinori", "shikaku"]},
    "tents": "tent",
    "binairo": "binairo",
    "tapa": None,
    "galaxies": None,
}
GENRES = FIRST | SECOND
#: The name of our array, and the marks for a 1 in a published answer. With none, it has labels.
ANSWERS = {
    **dict.fromkeys(["hitori", "nurikabe", "yajilin", "heyawake"], ("shaded", "x")),
    **dict.fromkeys(["norinori", "tapa"], ("shaded", "x")),
    **dict.fromkeys(["shikaku", "galaxies", "binairo"], ("grid", "")),
    "lits": ("shaded", "xLITS"),
    "akari": ("bulbs", "o"),
    "tents": ("tents", "o"),
}


def chosen():
    sets = {"first": FIRST, "second": SECOND}
    words = os.environ.get("UNRIDDLE_GENRES", "first second").replace(",", " ").split()
    genres = [genre for word in words for genre in sets.get(word, [word])]
    if unknown := set(genres) - set(GENRES):
        sys.exit(f"no genre {min(unknown)}: choose from {', '.join([*sets, *GENRES])}")
    return genres


def tidied(text):
    """With one space between cells, as puzzlekit needs."""
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    return "\n".join(line for line in lines if not line.startswith("#"))


@cache
def example(genre):
    """puzzlekit's if it has one, and otherwise ours."""
    from puzzlekit.solvers import get_solver_class

    solver = GENRES[genre] and get_solver_class(GENRES[genre])
    if text := getattr(solver, "metadata", {}).get("input_example"):
        return tidied(text)
    origin = load(genre).origin
    return tidied(origin.puzzle.write(origin.arguments[origin.first]).replace(".", "-"))


def puzzles(genre):
    """The text of each, and the rows of its answer or None."""
    files = [*OWN.glob(f"{genre}*.txt")]
    if folder := os.environ.get("UNRIDDLE_PUZZLES"):
        files += Path(folder, genre).glob("*.txt")
    yield example(genre), None
    for file in sorted(files):
        beside = file.with_suffix(".answer")
        lines = tidied(beside.read_text()).splitlines() if beside.exists() else []
        for text in filter(None, map(tidied, file.read_text().split("\n\n"))):
            yield text, [line.split() for line in lines[1:]] or None


def model_of(genre, answer):
    """The function from a text to its model."""
    if genre != "binairo":
        return partial(load, genre)
    sets = [answer, [*zip(*answer, strict=True)]] if answer else []
    distinct = bool(sets) and all(len({*map(tuple, lines)}) == len(lines) for lines in sets)
    return partial(load, genre, distinct=distinct)


def has_that_answer(genre, text, answer):
    """A puzzle that has several may give another. Labels need only part the cells alike."""
    model, (name, marks) = model_of(genre, answer)(text), ANSWERS[genre]
    found = [cell for line in solve(model).solution[name] for cell in line]
    published = [cell in [*marks] if marks else cell for line in answer for cell in line]
    pairs = set(zip(found, published, strict=True))
    agrees = found == published if marks else len(pairs) == len({*found}) == len({*published})
    assert agrees or unique(model).status == "multiple", f"another answer to {genre}:\n{text}"
    return agrees


def warm_up(genre):
    solve(load(genre), solver="learn")  # The example may be too easy to load its modules.
    solve(model_of(genre, None)(example(genre)))


def ours(genre, text, answer=None, verb=solve):
    """From the text to the checked answer."""

    def prepare():
        warm_up(genre)
        build = model_of(genre, answer)
        return lambda: verb(build(text)).status

    return timed(prepare, "solved" if verb is solve else "unique", LIMIT)


def theirs(genre, text):
    """On one worker, with or without CP-SAT's linear relaxation, whichever is quicker."""
    import puzzlekit

    def prepare(level):
        options = {"num_workers": 1, "linearization_level": level, "time_limit_sec": 2 * LIMIT}

        def work(text):
            with contextlib.redirect_stdout(io.StringIO()):
                return puzzlekit.solve(text, GENRES[genre], dict(options)).is_solved

        work(example(genre))
        return lambda: work(text)

    first = timed(partial(prepare, 0), True, LIMIT)
    second = timed(partial(prepare, 1), True, min(LIMIT, 3 + (first or LIMIT)))
    return min(filter(None, [first, second]), default=None)


def size_of(text):
    return "×".join(re.findall(r"\d+", text)[:2])


def genre_row(genre):
    """Print it, and return the ratio if puzzlekit has the genre."""
    cases = sorted(puzzles(genre), key=lambda case: len(case[0]))
    warm_up(genre)
    gc.freeze()  # Each run is a fork, and need not load these modules or collect them again.
    mine = [ours(genre, *case) for case in cases]
    answered = [case for case, seconds in zip(cases, mine, strict=True) if seconds and case[1]]
    right = sum(has_that_answer(genre, *case) for case in answered if genre in ANSWERS)
    sizes = f"{len(cases)}, {size_of(cases[0][0])} to {size_of(cases[-1][0])}"
    start = genre, sizes, right, mine.count(None)
    mine = [seconds or LIMIT for seconds in mine]
    if GENRES[genre] is None:
        return row(*start, "", f"{geometric_mean(mine):.2g}", "", "", "")
    peer = [theirs(genre, text) for text, _ in cases]
    cut, peer = peer.count(None), [seconds or LIMIT for seconds in peer]
    ratios = [a / b for a, b in zip(mine, peer, strict=True)]
    figures = *map(geometric_mean, (mine, peer, ratios)), max(ratios)
    row(*start, cut, *(f"{x:.2g}" for x in figures))
    return geometric_mean(ratios)


def pencil():
    """A run that is cut off counts as the limit."""
    genres = chosen()
    counts = ["As published", "Ours cut off", "puzzlekit's cut off"]
    heading(
        "Solving pencil puzzles",
        ["Genre", "Puzzles"],
        [*counts, "Ours (s)", "puzzlekit (s)", "Ratio", "Worst"],
    )
    for group in FIRST, SECOND:
        if ratios := [*filter(None, (genre_row(genre) for genre in group if genre in genres))]:
            row("**Geometric mean**", *[""] * 6, f"**{geometric_mean(ratios):.2g}**", "")

    large = {file.stem.removesuffix("-large"): file for file in sorted(OWN.glob("*-large.txt"))}
    if large := {genre: file.read_text() for genre, file in large.items() if genre in genres}:
        heading("Proving large puzzles unique", ["Puzzle"], ["Seconds"])
    for genre, text in large.items():
        seconds = ours(genre, text, verb=unique)
        row(f"{genre} {size_of(text)}", f"{seconds:.2g}" if seconds else "cut off")
    gc.unfreeze()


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
