from unriddle import Model, Solution, all_different, puzzle
from unriddle.pictures import Board

TRAITS = {
    "colour": ["red", "green", "ivory", "yellow", "blue"],
    "owner": ["English", "Spaniard", "Ukrainian", "Norwegian", "Japanese"],
    "drink": ["coffee", "tea", "milk", "juice", "water"],
    "smoke": ["Old Gold", "Kools", "Chesterfield", "Lucky Strike", "Parliament"],
    "pet": ["dog", "snails", "fox", "horse", "zebra"],
}
TOGETHER = [
    ("English", "red"),
    ("Spaniard", "dog"),
    ("coffee", "green"),
    ("Ukrainian", "tea"),
    ("Old Gold", "snails"),
    ("Kools", "yellow"),
    ("Lucky Strike", "juice"),
    ("Japanese", "Parliament"),
]
NEXT_DOOR = [("Chesterfield", "fox"), ("Kools", "horse"), ("Norwegian", "blue")]


def draw(solution: Solution) -> Board:
    rows = [sorted(names, key=solution.__getitem__) for names in TRAITS.values()]
    owner = dict(enumerate(rows[1], 1))
    return Board(
        rows, caption=f"zebra: {owner[solution['zebra']]}; water: {owner[solution['water']]}"
    )


@puzzle(draw=draw)
def zebra() -> Model:
    """Five houses stand in a row. Who keeps the zebra, and who drinks water?

    >>> from unriddle import solve
    >>> solution = solve(zebra()).solution
    >>> solution["zebra"] == solution["Japanese"]
    True
    """
    model = Model()
    house = {name: model.int_var(name, 1, 5) for names in TRAITS.values() for name in names}
    for trait, names in TRAITS.items():
        model.add(all_different(house[name] for name in names), name=f"one {trait} to a house")
    for one, other in TOGETHER:
        model.add(house[one] == house[other], label=f"{one} goes with {other}")
    for one, other in NEXT_DOOR:
        model.add(abs(house[one] - house[other]) == 1, label=f"{one} is next door to {other}")
    model.add(house["green"] == house["ivory"] + 1, label="green is just right of ivory")
    model.add(house["milk"] == 3, label="milk is in the middle")
    model.add(house["Norwegian"] == 1, label="Norwegian is first")
    return model
