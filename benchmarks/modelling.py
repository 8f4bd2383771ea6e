"""Job shops, packings and rosters: `auto` beside CPMpy with CP-SAT, on one core and on two.

Each side builds its model and proves the optimum. CPMpy gets the quickest of the ways to say it.

Both have the same cores, and their optima must be equal. A run is cut off at 20 seconds, and its
row is then left out of the mean. Set SEED to any number, to draw new cases of the same sizes.

With 20 rectangles that were cut from one, `auto` is cut off on one core, and alone finishes on two.
Such a packing, which leaves no gap, is a matter of luck: of eight, `learn` proves seven in under a
second. With 40 people, only `auto` finishes at all.
"""

import os
import random
from functools import partial

import cpmpy_models as theirs
from timing import report, timed

import unriddle as u
from unriddle.models.flexible_job_shop import flexible_job_shop
from unriddle.models.roster import SHIFTS, roster

LIMIT = 20


def random_shop(rng, jobs, steps, machines, choices, longest):
    def step():
        able = rng.sample(range(machines), rng.randint(1, choices))
        return {f"M{m}": rng.randint(1, longest) for m in able}

    return ({f"J{job}": [step() for _ in range(steps)] for job in range(jobs)},)


def random_strip(rng, n, width):
    return [(rng.randint(1, width * 2 // 3), rng.randint(1, width // 2)) for _ in range(n)], width


def cut_strip(rng, n, width):
    """A square, cut again and again, so that the best packing wastes nothing."""
    pieces = [(width, width)]
    while len(pieces) < n:
        pieces.sort(key=lambda piece: piece[0] * piece[1])
        w, h = pieces.pop()
        cut = rng.randint(1, max(w, h) - 1)
        pieces += [(cut, h), (w - cut, h)] if w > h else [(w, cut), (w, h - cut)]
    return rng.sample(pieces, n), width


def random_items(rng, n, least, most, capacity):
    return sorted((rng.randint(least, most) for _ in range(n)), reverse=True), capacity


def random_wishes(rng, people, days, cover):
    def wish():
        return rng.choice([*SHIFTS, "off", None, None, None])

    return {f"P{p}": {f"D{d}": wish() for d in range(days)} for p in range(people)}, cover, 5


def strip_packing(rectangles, width):
    widths, heights = zip(*rectangles, strict=True)
    model = u.Model()
    x = model.int_array("x", len(rectangles), 0, width)
    y = model.int_array("y", len(rectangles), 0, sum(heights))
    model.add(x + widths <= width, u.no_overlap_2d(x, y, widths, heights))
    model.minimize(u.maximum(y + heights))
    return model


def fewest_bins(sizes, capacity):
    most = theirs.first_fit(sizes, capacity) + 2
    model = u.Model()
    bins, loads = (
        model.int_array("bins", len(sizes), 0, most - 1),
        model.int_array("loads", most, 0, capacity),
    )
    model.add(u.bin_packing(bins, sizes, loads), u.value_precedence(bins, range(most)))
    model.minimize(u.count_distinct(bins))
    return model


SHOP = flexible_job_shop, [theirs.flexible_job_shop]
STRIP = strip_packing, [theirs.strip_by_pairs, theirs.strip_natively]
BINS = fewest_bins, [theirs.fewest_bins]
ROSTER = roster, [theirs.roster_of_integers, theirs.roster_of_booleans]

#: Our model, CPMpy's, and a function of a source of random numbers that gives their arguments.
CASES = {
    **{
        f"Flexible job shop, {jobs}×{steps} on {machines} machines": (
            *SHOP,
            partial(
                random_shop, jobs=jobs, steps=steps, machines=machines, choices=3, longest=longest
            ),
        )
        for jobs, steps, machines, longest in [
            (6, 4, 4, 9),
            (10, 5, 6, 9),
            (10, 10, 10, 20),
            (15, 8, 10, 20),
        ]
    },
    **{
        f"Strip packing, {n} {kind} rectangles": (*STRIP, partial(make, n=n, width=width))
        for kind, make, n, width in [
            ("random", random_strip, 8, 12),
            ("random", random_strip, 12, 15),
            ("cut", cut_strip, 14, 20),
            ("cut", cut_strip, 20, 20),
        ]
    },
    **{
        f"Bin packing, {n} items of {least} to {most}": (
            *BINS,
            partial(random_items, n=n, least=least, most=most, capacity=capacity),
        )
        for n, least, most, capacity in [
            (15, 10, 60, 100),
            (25, 20, 70, 100),
            (40, 20, 100, 150),
            (60, 5, 50, 100),
        ]
    },
    **{
        f"Roster, {people} people for {days} days": (
            *ROSTER,
            partial(random_wishes, people=people, days=days, cover=cover),
        )
        for people, days, cover in [(8, 7, 2), (12, 14, 3), (20, 28, 4), (40, 28, 8)]
    },
}


class Agreed:
    """Equals the first optimum that either side proves, so the other must prove the same."""

    value = None

    def __eq__(self, optimum):
        self.value = optimum if self.value is None else self.value
        return optimum == self.value

    __hash__ = None

    def __repr__(self):
        return repr(self.value)


def ours(build, arguments, cores):
    for solver in "cpsat", "auto":  # Imports are not timed, on either side.
        u.solve(roster(), solver=solver)
    return lambda: u.solve(build(*arguments), workers=cores).objective


def peer(build, arguments, cores):
    theirs.optimum(theirs.fewest_bins([1], 1), cores)
    return lambda: theirs.optimum(build(*arguments), cores)


def modelling():
    def rows(cores):
        for name, (our_model, their_models, draw) in CASES.items():
            arguments = draw(random.Random(f"{name} {os.environ.get('SEED', '0')}"))
            optimum = Agreed()
            times = [
                timed(partial(prepare, build, arguments, cores), optimum, LIMIT, cores)
                for prepare, build in [(ours, our_model), *((peer, each) for each in their_models)]
            ]
            yield name, times[0], min(filter(None, times[1:]), default=None)

    for cores in 1, 2:
        report(f"Modelling, on {cores} core{'s' * (cores > 1)}", "auto", "CPMpy", rows(cores))
