"""Fitting things into strips, bins and knapsacks."""

from itertools import combinations

from unriddle import Model, any_of, cumulative, maximum

from .family import Family


def random_strip(rng, n, strip=20):
    return {
        "strip": strip,
        "width": [rng.randint(2, 12) for _ in range(n)],
        "height": [rng.randint(2, 12) for _ in range(n)],
    }


def strip_packing(strip, width, height):
    """Place rectangles, without turning them, in as short a length of a strip as can be."""
    n = len(width)
    model = Model()
    x, y = model.int_array("x", n, 0, strip), model.int_array("y", n, 0, sum(height))
    right, top = x + width, y + height
    model.add(right <= strip)
    for i, j in combinations(range(n), 2):
        model.add(any_of([right[i] <= x[j], right[j] <= x[i], top[i] <= y[j], top[j] <= y[i]]))
    length = maximum(top)
    model.add(cumulative(y, height, width, strip), cumulative(x, width, height, length))  # Implied.
    model.minimize(length)
    return model


def random_bins(rng, bins):
    """Three items to a bin on average, and next to no room to spare."""
    weight = sorted((rng.randint(150, 520) for _ in range(3 * bins)), reverse=True)
    return {"weight": weight, "bins": bins, "capacity": sum(weight) // bins + 2}


def bin_packing(weight, bins, capacity):
    """Put each item in a bin, and overfill none."""
    model = Model()
    place = model.int_array("place", len(weight), 0, bins - 1)
    load = model.int_array("load", bins, 0, capacity)
    model.add(load[b] == ((place == b) * weight).sum() for b in range(bins))
    model.add(load.sum() == sum(weight))  # Implied.
    model.add(place[item] <= item for item in range(bins))  # The bins are all alike.
    return model


def random_knapsack(rng, items, dimensions):
    """Profits follow weights, so that no item is plainly a bargain."""
    weight = [[rng.randint(1, 1000) for _ in range(items)] for _ in range(dimensions)]
    return {
        "weight": weight,
        "capacity": [sum(row) // 2 for row in weight],
        "profit": [
            sum(column) // dimensions + rng.randint(1, 500) for column in zip(*weight, strict=True)
        ],
    }


def knapsack(weight, capacity, profit):
    """Take the most profitable items that fit in every dimension."""
    model = Model()
    taken = model.bool_array("taken", len(profit))
    model.add((taken * row).sum() <= most for row, most in zip(weight, capacity, strict=True))
    model.maximize((taken * profit).sum())
    return model


STRIP_PACKING = Family(random_strip, strip_packing)
BIN_PACKING = Family(random_bins, bin_packing)
KNAPSACK = Family(random_knapsack, knapsack)
