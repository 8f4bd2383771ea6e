"""What it costs to write a proof, and to check it, beside `learn` with no proof.

With no proof, `learn` can also presolve and learn shorter clauses. `prove` includes trimming and
writing an uncompressed file, and `verify` includes lowering the model.
"""

import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from comparing import heading, row
from hard.suite import INSTANCES, model_of
from pencil import OWN, cities
from timing import timed

from unriddle import Model, count, hamiltonian_cycle, load_all, prove, solve, verify
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens

LIMIT = 60
LIMIT_TO_LIST = 15


def shortest_tour():
    model = Model()
    model.minimize(hamiltonian_cycle(model, cities(50, 0)).cost())
    return model


def large_puzzle(genre, place):
    return [*load_all(genre, OWN / f"{genre}-large.txt")][place]


OTHERS = {
    "10 queens": partial(queens, 10),
    "Golomb 9": partial(golomb, 9),
    "Shortest tour of 50 cities": shortest_tour,
    "Slitherlink 30×45": partial(large_puzzle, "slitherlink", 0),
    "Masyu 30×45": partial(large_puzzle, "masyu", 0),
    "Nurikabe 20×36": partial(large_puzzle, "nurikabe", 0),
}


def searched(model, _path, over):
    if model.objective is None:
        return count(model, solver="learn", over=over)
    return solve(model, solver="learn").objective


def figure(result):
    assert result, result.reason
    return result.objective if result.claim == "optimal" else result.count


def proved(model, path, over):
    return figure(prove(model, path, over=over))


def verified(model, path, over):
    return figure(verify(model, path, over=over))


def measured(build, path, over):
    """The answer, and the seconds to search, to prove and to verify; None if it is cut off."""

    def prepare(work):
        for each in searched, proved, verified:  # Loads their modules.
            each(golomb(4), path.with_suffix(".small"), None)
        return partial(work, build(), path, over)

    model = build()
    limit = LIMIT_TO_LIST if model.objective is None and over is None else LIMIT
    if not (first := prove(model, path, over=over, time_limit=limit)):
        return None
    answer, works = figure(first), (searched, proved, verified)
    return answer, *(timed(partial(prepare, work), answer, 4 * LIMIT) for work in works)


def table(title, builders, path):
    figures = ["Search (s)", "With a proof", "Checking", "Proof (MB)"]
    heading(title, ["Instance", "Claim"], figures)
    ratios, witnessed = [], []
    for name, build in builders.items():
        if (result := measured(build, path, None)) is None:
            # Projected on nothing, the claim is just that there is a solution.
            witnessed += [name] if build().objective is None and measured(build, path, []) else []
            continue
        answer, search, proof, check = result
        claim = f"optimum {answer}" if build().objective is not None else f"count {answer:,}"
        ratios.append((proof / search, check / search))
        cells = (f"{ratio:.2f}" for ratio in ratios[-1])
        row(name, claim, f"{search:.3g}", *cells, f"{path.stat().st_size / 1e6:.2g}")
    means = (f"**{geometric_mean(column):.2f}**" for column in zip(*ratios, strict=True))
    row(f"**Geometric mean, of {len(ratios)} of {len(builders)}**", "", "", *means, "")
    if witnessed:
        print(f"\nToo many solutions to list, but proved to have one: {', '.join(witnessed)}")


def proofs():
    with tempfile.TemporaryDirectory() as folder:
        suite = {name: partial(model_of, name) for name in INSTANCES}
        table("Proofs of the hard suite", suite, Path(folder, "proof"))
        table("Other proofs", OTHERS, Path(folder, "proof"))
