"""Spaces that are not in the catalogue, as a user would write them."""

from itertools import permutations

from unriddle import Grid, StateSpace, becomes, element, minimum


def pancakes(n):
    space = StateSpace()
    pile = space.int_array("pile", n, 1, n)
    space.start(pile == range(1, n + 1))
    for k in range(2, n + 1):
        space.move(f"flip {k}", becomes(pile[:k], pile[:k][::-1]))
    return space


def lights_out(rows, cols):
    space, grid = StateSpace(), Grid.blank(rows, cols)
    lit = space.bool_array("lit", grid.shape)
    space.start(~lit)
    for cell in grid:
        near = cell, *grid.neighbours(cell)
        space.move(f"press {grid.name(cell)}", (becomes(lit[at], ~lit[at]) for at in near))
    return space


def three_jugs(sizes):
    space = StateSpace()
    jug = [space.int_var(f"jug{i}", 0, size) for i, size in enumerate(sizes)]
    space.start(each == 0 for each in jug)
    for i, size in enumerate(sizes):
        space.move(f"fill {i}", becomes(jug[i], size))
        space.move(f"empty {i}", becomes(jug[i], 0))
    for i, j in permutations(range(3), 2):
        poured = minimum([jug[i], sizes[j] - jug[j]])
        pour = becomes(jug[i], jug[i] - poured), becomes(jug[j], jug[j] + poured)
        space.move(f"pour {i} into {j}", pour)
    return space


def sokoban(level):
    space, width, text = StateSpace(), level.index("\n"), level.replace("\n", "")
    man, box = space.int_var("man", 0, len(text) - 1), space.bool_array("box", len(text))
    floor = [int(mark != "#") for mark in text]
    space.start(man == text.index("@"), box == [mark == "$" for mark in text])
    for way, step in {"left": -1, "right": 1, "up": -width, "down": width}.items():
        to, beyond = man + step, man + 2 * step
        space.move(f"walk {way}", becomes(man, to), when=[element(floor, to) == 1, ~box[to]])
        push = becomes(man, to), becomes(box[to], False), becomes(box[beyond], True)
        space.move(f"push {way}", push, when=[box[to], element(floor, beyond) == 1, ~box[beyond]])
    return space
