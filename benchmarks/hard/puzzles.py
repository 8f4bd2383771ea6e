"""Pencil puzzles. Each is made from a hidden solution, and may have others."""

from itertools import groupby, product
from math import isqrt

from unriddle import Model, all_different, any_of, count_of, regular

from .family import Family


def neighbours(cell, n):
    """Cells are numbered row by row, on a square board."""
    r, c = divmod(cell, n)
    around = (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)
    return [i * n + j for i, j in around if 0 <= i < n and 0 <= j < n]


def random_nonogram(rng, n, percent):
    """Sparse noise has short runs, from which little follows line by line."""
    picture = [[rng.randrange(100) < percent for _ in range(n)] for _ in range(n)]

    def clue(line):
        runs = [len(list(run)) for filled, run in groupby(line) if filled]
        return runs + [0] * (n - len(runs))

    return {"rows": [*map(clue, picture)], "columns": [*map(clue, zip(*picture, strict=True))]}


def has_runs(line, runs):
    """The states are the places in a pattern like 0 111 0 11 0, each 0 of which may repeat."""
    pattern = [0, *(cell for run in runs if run for cell in [1] * run + [0])]
    moves = {(state, cell): state + 1 for state, cell in enumerate(pattern[1:])}
    moves |= {(state, 0): state for state, cell in enumerate(pattern) if cell == 0}
    return regular(line, moves, start=0, accepting=range(len(pattern))[-2:])


def nonogram(rows, columns):
    """Each line has runs of filled cells of the given lengths. Clues are padded with 0."""
    model = Model()
    grid = model.bool_array("grid", (len(rows), len(columns)))
    model.add(has_runs(grid[r], runs) for r, runs in enumerate(rows))
    model.add(has_runs(grid[:, c], runs) for c, runs in enumerate(columns))
    return model


def full_sudoku(rng, box):
    """Deal each band's digits to its rows box by box, and then sort each stack into columns.

    The sorting always succeeds, since a regular bipartite graph has a perfect matching.
    """
    n = box * box
    dealt = [[[] for _ in range(n)] for _ in range(box)]  # By stack, and then by row.
    for band in range(0, n, box):
        digits = rng.sample(range(1, n + 1), n)
        while digits:
            rows, stacks = rng.sample(range(box), box), rng.sample(range(box), box)
            for shift in range(box):
                digit = digits.pop()
                for i in range(box):
                    dealt[stacks[i]][band + rows[(i + shift) % box]].append(digit)
    columns = [take_distinct(rng, stack) for stack in dealt for _ in range(box)]
    return [list(row) for row in zip(*columns, strict=True)]


def take_distinct(rng, hands):
    """Take a different digit from each hand, by augmenting paths."""
    holder = {}

    def augment(hand, seen):
        for digit in rng.sample(hands[hand], len(hands[hand])):
            if digit not in seen:
                seen.add(digit)
                if digit not in holder or augment(holder[digit], seen):
                    holder[digit] = hand
                    return True
        return False

    for hand in range(len(hands)):
        augment(hand, set())
    for digit, hand in holder.items():
        hands[hand].remove(digit)
    return sorted(holder, key=holder.get)


def sudoku_grid(model, n):
    box = isqrt(n)
    grid = model.int_array("grid", (n, n), 1, n)
    model.add(all_different(line) for line in [*grid, *grid.T])
    corners = product(range(0, n, box), repeat=2)
    model.add(all_different(grid[r : r + box, c : c + box]) for r, c in corners)
    return grid


def random_sudoku(rng, box, percent):
    grid = full_sudoku(rng, box)
    return {"given": [[v if rng.randrange(100) < percent else 0 for v in row] for row in grid]}


def sudoku(given):
    n = len(given)
    model = Model()
    grid = sudoku_grid(model, n)
    model.add(grid[r, c] == given[r][c] for r, c in product(range(n), repeat=2) if given[r][c])
    return model


def random_cages(rng, digit, size):
    """Each cage grows to this size, unless it is hemmed in."""
    free, cages = set(range(81)), []
    while free:
        cells, choices = [], [min(free)]
        while choices and len(cells) < size:
            cells.append(rng.choice(choices))
            free.remove(cells[-1])
            used = {digit[cell] for cell in cells}
            around = (other for cell in cells for other in neighbours(cell, 9))
            choices = [cell for cell in around if cell in free and digit[cell] not in used]
        cages.append(cells)
    return cages


def random_killer(rng, size):
    """Small cages give much away, so of many layouts it takes the one with the fewest cages."""
    digit = [v for row in full_sudoku(rng, 3) for v in row]
    cages = min((random_cages(rng, digit, size) for _ in range(100)), key=len)
    owner = {cell: number for number, cells in enumerate(cages) for cell in cells}
    return {
        "cage": [owner[cell] for cell in range(81)],
        "total": [sum(digit[cell] for cell in cells) for cells in cages],
    }


def killer(cage, total):
    """A sudoku with no givens. The digits in each cage differ, and add up to its total."""
    model = Model()
    digit = list(sudoku_grid(model, 9).flat)
    for number, amount in enumerate(total):
        cells = [digit[cell] for cell in range(81) if cage[cell] == number]
        model.add(all_different(cells), sum(cells) == amount)
    return model


def random_fillomino(rng, n, percent, biggest=7):
    """Regions grow at random. One that touches another of its size goes, with its neighbours."""
    size, region = [0] * (n * n), {}
    while empty := [cell for cell in range(n * n) if not size[cell]]:
        cells, wanted = [rng.choice(empty)], rng.randint(2, biggest)
        while True:
            around = [other for c in cells for other in neighbours(c, n) if other not in cells]
            choices = [cell for cell in around if not size[cell]]
            if len(cells) == wanted or not choices:
                break
            cells.append(rng.choice(choices))
        if any(size[cell] == len(cells) for cell in around):
            for cell in around:
                for other in region[cell] if size[cell] else []:
                    size[other] = 0
        else:
            for cell in cells:
                size[cell], region[cell] = len(cells), cells
    given = [v if rng.randrange(100) < percent else 0 for v in size]
    return {"n": n, "biggest": biggest, "given": given}


def fillomino(n, biggest, given):
    """Each cell shows the size of its region, and regions of one size do not touch.

    A region is named after its first cell, its root. Each other cell has a neighbour in the region
    that ranks one lower, so the region is connected.
    """
    model = Model()
    size = model.int_array("size", n * n, 1, biggest)
    rank = model.int_array("rank", n * n, 0, biggest - 1)

    def near(cell):
        r, c = divmod(cell, n)
        return [
            other for other in range(n * n) if abs(other // n - r) + abs(other % n - c) < biggest
        ]

    root = [
        model.int_var(f"root{cell}", values=[other for other in near(cell) if other <= cell])
        for cell in range(n * n)
    ]
    for cell in range(n * n):
        around = neighbours(cell, n)
        members = count_of([root[other] for other in near(cell) if other >= cell], cell)
        parents = ((root[p] == root[cell]) & (rank[p] + 1 == rank[cell]) for p in around)
        model.add((rank[cell] == 0) == (root[cell] == cell))
        model.add((rank[cell] == 0) | any_of(parents))
        model.add(members == size[cell] * (root[cell] == cell))
        model.add((size[p] == size[cell]) == (root[p] == root[cell]) for p in around if p < cell)
        if given[cell]:
            model.add(size[cell] == given[cell])
    return model


NONOGRAM = Family(random_nonogram, nonogram)
SUDOKU = Family(random_sudoku, sudoku)
KILLER = Family(random_killer, killer)
FILLOMINO = Family(random_fillomino, fillomino)
