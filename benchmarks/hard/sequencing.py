"""Rosters and production lines."""

from itertools import product

from unriddle import Model, cardinality, element, inverse, maximum, minimum, regular

from .family import Family

OFF, EARLY, LATE, NIGHT = SHIFTS = range(4)


def shift_rules():
    """An automaton whose state is the last shift, and the length of the spell of work or rest.

    A spell of work lasts 3 to 5 days, in which shifts never move earlier. A rest lasts 2 or 3.
    """
    moves = {((OFF, days), OFF): (OFF, days + 1) for days in (1, 2)}
    for shift in EARLY, LATE, NIGHT:
        moves |= {((OFF, days), shift): (shift, 1) for days in (2, 3)}
        moves |= {((shift, days), OFF): (OFF, 1) for days in (3, 4, 5)}
        for days, following in product(range(1, 5), SHIFTS[shift:]):
            moves[(shift, days), following] = following, days + 1
    return moves


def random_ward(rng, nurses, days):
    """The cover is that of a hidden roster, which may break the limit on nights."""
    moves = shift_rules()

    def rota():
        state, shifts = (OFF, 2), []
        for _ in range(days):
            allowed = [shift for shift in SHIFTS if (state, shift) in moves]
            shifts.append(rng.choices(allowed, [(4, 8, 3, 1)[shift] for shift in allowed])[0])
            state = moves[state, shifts[-1]]
        return shifts

    roster = [rota() for _ in range(nurses)]
    cover = [[day.count(shift) for shift in SHIFTS] for day in zip(*roster, strict=True)]
    return {
        "cover": cover,
        "nights": sum(day[NIGHT] for day in cover) // nurses + 1,
        "leave": [rng.choice([d for d in range(days) if row[d] == OFF]) for row in roster],
    }


def nurses(cover, nights, leave):
    """Staff each shift exactly. Each nurse has a day of leave, and a limit on nights."""
    moves = shift_rules()
    model = Model()
    roster = model.int_array("roster", (len(leave), len(cover)), OFF, NIGHT)
    for rota, day in zip(roster, leave, strict=True):
        model.add(regular(rota, moves, start=(OFF, 2), accepting=set(moves.values())))
        model.add((rota == NIGHT).sum() <= nights, rota[day] == OFF)
    for shifts, needed in zip(roster.T, cover, strict=True):
        model.add(cardinality(shifts, dict(enumerate(needed))))
    return model


def random_cars(rng, cars):
    """Each option is ordered for nearly as many cars as its station can take."""
    most, window = [1, 2, 1, 2, 1], [2, 3, 3, 5, 5]
    fitted = [
        set(rng.sample(range(cars), cars * p * 92 // (q * 100)))
        for p, q in zip(most, window, strict=True)
    ]
    orders = [tuple(int(car in chosen) for chosen in fitted) for car in range(cars)]
    kinds = sorted(set(orders), key=lambda kind: (-sum(kind), kind))
    return {
        "demand": [orders.count(kind) for kind in kinds],
        "needs": [list(option) for option in zip(*kinds, strict=True)],
        "most": most,
        "window": window,
    }


def car_sequencing(demand, needs, most, window):
    """Order the cars so that, in any `window` in a row, at `most` so many need each option."""
    cars = sum(demand)
    model = Model()
    line = model.int_array("line", cars, 0, len(demand) - 1)
    model.add(cardinality(line, dict(enumerate(demand))))
    for option, p, q in zip(needs, most, window, strict=True):
        fitted = [element(option, kind) for kind in line]
        model.add(sum(fitted[i : i + q]) <= p for i in range(cars - q + 1))
        total = sum(count for count, needed in zip(demand, option, strict=True) if needed)
        model.add(sum(fitted) == total)  # Implied.
    return model


def random_orders(rng, customers, products):
    wanted = [rng.sample(range(products), rng.randint(2, 4)) for _ in range(customers)]
    return {"orders": [[int(p in order) for p in range(products)] for order in wanted]}


def open_stacks(orders):
    """Order the products so that few stacks are open at once.

    A customer's stack is open from the first of their products to the last.
    """
    n = len(orders[0])
    model = Model()
    made, turn = model.int_array("made", n, 0, n - 1), model.int_array("turn", n, 0, n - 1)
    model.add(inverse(made, turn))
    turns = [[turn[p] for p in range(n) if order[p]] for order in orders]
    spans = [(minimum(each), maximum(each)) for each in turns]
    stacks = [sum((first <= t) & (last >= t) for first, last in spans) for t in range(n)]
    model.minimize(maximum(stacks))
    return model


NURSES = Family(random_ward, nurses)
CAR_SEQUENCING = Family(random_cars, car_sequencing)
OPEN_STACKS = Family(random_orders, open_stacks)
