from collections.abc import Sequence

from unriddle import Model, Solution, cardinality, count_distinct, puzzle, value_precedence

Pairs = Sequence[tuple[str, str]]

GUESTS = "Ann", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo"
COUPLES = ("Ann", "Bo"), ("Cy", "Dee"), ("Eli", "Flo")
RIVALS = ("Ann", "Cy"), ("Gus", "Hal"), ("Dee", "Jo")
FRIENDS = ("Ann", "Eli"), ("Bo", "Gus"), ("Cy", "Hal"), ("Gus", "Jo"), ("Hal", "Ida"), ("Ida", "Jo")


def draw(solution: Solution) -> str:
    tables: dict[int, list[str]] = {}
    for guest, table in solution["table"].items():
        tables.setdefault(table, []).append(guest)
    return "\n".join(f"table {table}: {', '.join(guests)}" for table, guests in tables.items())


@puzzle(draw=draw)
def seating(
    seats: int = 4,
    guests: Sequence[str] = GUESTS,
    couples: Pairs = COUPLES,
    rivals: Pairs = RIVALS,
    friends: Pairs = FRIENDS,
) -> Model:
    """Seat the guests at the fewest tables: couples together, rivals apart, friends if possible.

    Args:
        seats: How many each table has.
        guests: Their names.
        couples, rivals, friends: Pairs of those names.

    The answer is the dictionary `table`.

    >>> from unriddle import solve
    >>> solve(seating(2, ["Ann", "Bo", "Cy"], [("Ann", "Cy")], [], [("Ann", "Bo")])).broken
    ['Ann sits with Bo']
    """
    model = Model()
    tables = range(1, len(guests) + 1)
    table = model.enum_dict("table", guests, tables)
    model.add(cardinality(table.values(), dict.fromkeys(tables, range(seats + 1))))
    # The tables are alike, so they are numbered in the order of their first guests.
    model.add(value_precedence(table.values(), tables))
    for a, b in couples:
        model.add(table[a] == table[b], label=f"{a} and {b} are a couple")
    for a, b in rivals:
        model.add(table[a] != table[b], label=f"{a} and {b} are rivals")
    for a, b in friends:
        model.prefer(table[a] == table[b], label=f"{a} sits with {b}")
    model.minimize(count_distinct(table.values()))
    return model
