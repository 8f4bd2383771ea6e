"""Rosters, packings and the like, at sizes that nobody proves in seconds. The data are random."""

import random
from functools import partial
from itertools import pairwise

from hard.packing import knapsack, random_knapsack, random_strip
from hard.routing import quadratic_assignment, random_flows
from hard.scheduling import project, random_project
from hard.sequencing import NIGHT, OFF, SHIFTS, random_ward, shift_rules

from unriddle import (
    Model,
    bin_packing,
    cardinality,
    implies,
    maximum,
    no_overlap_2d,
    regular,
)


def ward(rng, nurses, days):
    """Spells of work follow an automaton. A shift that is short costs 10, and a lost wish 1."""
    cover, moves = random_ward(rng, nurses, days)["cover"], shift_rules()
    model = Model()
    roster = model.int_array("roster", (nurses, days), OFF, NIGHT)
    for rota in roster:
        model.add(regular(rota, moves, start=(OFF, 2), accepting=set(moves.values())))
        model.add((rota == NIGHT).sum() <= days // 3, (rota != OFF).sum() <= 5 * days // 7)
    short = [
        maximum([needed[shift] - (shifts == shift).sum(), 0])
        for shifts, needed in zip(roster.T, cover, strict=True)
        for shift in SHIFTS[1:]
    ]
    lost = [
        rota[day] != rng.choice(SHIFTS) for rota in roster for day in rng.sample(range(days), 6)
    ]
    model.minimize(10 * sum(short) + sum(lost))
    return model


def wishes(rng, people, days):
    """Each shift has just its staff, who get rest and equal work. Wishes are met if they can be."""
    model, staff = Model(), {"early": people // 4, "late": people // 4, "night": people // 7}
    shift = model.enum_array("shift", (people, days), [*staff, "off"])
    model.add(cardinality(day, staff) for day in shift.T)
    for rota in shift:
        works = [day != "off" for day in rota]
        model.add(implies(a == "night", (b == "night") | (b == "off")) for a, b in pairwise(rota))
        model.add(implies(a == "late", b != "early") for a, b in pairwise(rota))
        model.add(sum(works[day : day + 6]) <= 5 for day in range(days - 5))
        model.add(sum(works) <= days * sum(staff.values()) // people + 1)
        for day in rng.sample(range(days), days // 2):
            model.prefer(rota[day] == rng.choice([*staff, "off"]), weight=rng.randint(1, 5))
    return model


def call_centre(rng, agents, days):
    """A Boolean for each agent, day and shift. Each has a price, and cover is to be cheap."""
    model = Model()
    works = model.bool_array("works", (agents, days, 3))
    for rota in works:
        model.add(day.sum() <= 1 for day in rota)
        model.add(today[2] + tomorrow[0] <= 1 for today, tomorrow in pairwise(rota))
        model.add(rota[day : day + 7].sum() <= 5 for day in range(days - 6))
        model.add(rota.sum() >= days // 2)
    for day in range(days):
        model.add(works[:, day, s].sum() >= rng.randint(agents // 6, agents // 4) for s in range(3))
    prices = [[[rng.randint(1, 20) for _ in range(3)] for _ in range(days)] for _ in range(agents)]
    model.minimize((works * prices).sum())
    return model


def fewest_bins(rng, items):
    sizes, model = [rng.randint(20, 100) for _ in range(items)], Model()
    bins = model.int_array("bin", items, 0, 2 * items // 3 - 1)
    loads = model.int_array("load", 2 * items // 3, 0, 150)
    model.add(bin_packing(bins, sizes, loads))
    model.minimize((loads > 0).sum())
    return model


def lorries(rng, parcels, fleet):
    """Each parcel goes on one lorry, at a price and a weight that depend on which."""
    weight = [[rng.randint(1, 100) for _ in range(parcels)] for _ in range(fleet)]
    price = [[111 - each + rng.randint(-10, 10) for each in row] for row in weight]
    model = Model()
    carries = model.bool_array("carries", (fleet, parcels))
    model.add(column.sum() == 1 for column in carries.T)
    for load, row in zip(carries, weight, strict=True):
        model.add((load * row).sum() <= 4 * sum(row) // (5 * fleet))
    model.minimize((carries * price).sum())
    return model


def strip(rng, pieces):
    across, width, height = random_strip(rng, pieces, 40).values()
    model = Model()
    x, y = model.int_array("x", pieces, 0, across), model.int_array("y", pieces, 0, sum(height))
    model.add(x + width <= across, no_overlap_2d(x, y, width, height))
    model.minimize(maximum(y + height))
    return model


def drawn(state, generate, rng, *size):
    return state(**generate(rng, *size))


_SIZES = {
    "ward": (ward, (30, 28), (80, 28)),
    "wishes": (wishes, (30, 28), (100, 42)),
    "call centre": (call_centre, (50, 28), (150, 56)),
    "fewest bins": (fewest_bins, (120,), (300,)),
    "lorries": (lorries, (100, 10), (400, 20)),
    "strip": (strip, (40,), (100,)),
    "knapsack": (partial(drawn, knapsack, random_knapsack), (250, 10), (500, 30)),
    "project": (partial(drawn, project, random_project), (120,), (400,)),
    "layout": (partial(drawn, quadratic_assignment, random_flows), (15,), (25,)),
}
PLANS = {
    f"{name} {'×'.join(map(str, size))}": partial(state, random.Random(1), *size)
    for name, (state, *sizes) in _SIZES.items()
    for size in sizes
}
