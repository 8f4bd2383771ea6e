"""A tidy search for each puzzle, in plain Python. Each returns what `reachable` would."""

import heapq
from collections import Counter
from itertools import combinations, permutations, product

from .rules import STICKERS, TURNS, cells_of, lanes_of, lines_of, scrambled


def layers(start, successors):
    seen, layer, sizes = {start}, [start], []
    while layer:
        sizes.append(len(layer))
        last, layer = layer, []
        for state in last:
            for new in successors(state):
                if new not in seen:
                    seen.add(new)
                    layer.append(new)
    return dict(enumerate(sizes))


def bits_of(cells):
    return {cell: 1 << i for i, cell in enumerate(cells)}


def jugs(big, small):
    def successors(state):
        a, b = state
        there, back = min(a, small - b), min(b, big - a)
        return (big, b), (a, small), (0, b), (a, 0), (a - there, b + there), (a + back, b - back)

    return layers((0, 0), successors)


def river_crossing(missionaries, cannibals, boat):
    loads = [(i, j) for i in range(boat + 1) for j in range(boat + 1 - i) if i + j]

    def successors(state):
        men, eaters, way = state
        for i, j in loads:
            m, c = men + way * i, eaters + way * j
            if 0 <= m <= missionaries and 0 <= c <= cannibals:
                if m in (0, missionaries) or 0 <= m - c <= missionaries - cannibals:
                    yield m, c, -way

    return layers((missionaries, cannibals, -1), successors)


def bridge_and_torch(times):
    torch, people = 1 << len(times), [(1 << i, time) for i, time in enumerate(sorted(times))]
    best, queue = {0: 0}, [(0, 0)]
    while queue:
        cost, state = heapq.heappop(queue)
        if cost > best[state]:
            continue
        beside_torch = state if state & torch else ~state
        ready = [person for person in people if beside_torch & person[0]]
        for bit, time in ready + [
            (a | b, slower) for (a, _), (b, slower) in combinations(ready, 2)
        ]:
            new, total = state ^ torch ^ bit, cost + time
            if new not in best or total < best[new]:
                best[new] = total
                heapq.heappush(queue, (total, new))
    return Counter(best.values())


def hanoi(n, pegs):
    """Each peg is a set of bits, and the lowest is its top disc."""
    pairs = list(permutations(range(pegs), 2))

    def successors(state):
        tops = [peg & -peg for peg in state]
        for source, target in pairs:
            if (disc := tops[source]) and not 0 < tops[target] < disc:
                new = list(state)
                new[source] -= disc
                new[target] += disc
                yield tuple(new)

    return layers((2**n - 1, *[0] * (pegs - 1)), successors)


def sliding_tiles(grid):
    cells = cells_of(grid)
    index = {cell: i for i, cell in enumerate(cells)}
    beside = [[index[b] for a, b in lines_of(cells, 2) if a == cell] for cell in cells]
    swaps = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(len(cells))]

    def successors(state):
        return [state.translate(swaps[state[i]]) for i in beside[state.index(0)]]

    return layers(bytes(map(int, cells.values())), successors)


def rush_hour(board):
    bit, lanes = bits_of(cells_of(board)), lanes_of(board).values()
    masks = [[sum(map(bit.get, place)) for place in places] for _, places in lanes]

    def successors(state):
        taken = sum(lane[at] for lane, at in zip(masks, state, strict=True))
        for car, at in enumerate(state):
            lane = masks[car]
            others = taken - lane[at]
            for step in -1, 1:
                to = at + step
                while 0 <= to < len(lane) and not lane[to] & others:
                    yield (*state[:car], to, *state[car + 1 :])
                    to += step

    return layers(tuple(start for start, _ in lanes), successors)


def peg_solitaire(board):
    bit = bits_of(holes := cells_of(board, "-"))
    jumps = [(bit[a] | bit[b], bit[a] | bit[b] | bit[c]) for a, b, c in lines_of(holes, 3)]
    start = sum(bit[hole] for hole in holes if holes[hole] == "o")
    return layers(start, lambda pegs: [pegs ^ line for full, line in jumps if pegs & line == full])


def pocket_cube(scramble):
    def coded(stickers):
        return bytes(map(STICKERS.index, stickers))

    turns = [bytes.maketrans(coded(turn), coded(turn.values())) for turn in TURNS.values()]
    return layers(coded(scrambled(scramble)), lambda cube: map(cube.translate, turns))


def pancakes(n):
    sizes = range(2, n + 1)
    return layers(bytes(range(n)), lambda pile: [pile[k - 1 :: -1] + pile[k:] for k in sizes])


def lights_out(rows, cols):
    bit = bits_of(product(range(rows), range(cols)))
    presses = [bit[at] + sum(bit[b] for a, b in lines_of(bit, 2) if a == at) for at in bit]
    return layers(0, lambda lit: [lit ^ press for press in presses])


def three_jugs(sizes):
    def successors(state):
        for i, size in enumerate(sizes):
            yield (*state[:i], 0, *state[i + 1 :])
            yield (*state[:i], size, *state[i + 1 :])
        for i, j in permutations(range(3), 2):
            if poured := min(state[i], sizes[j] - state[j]):
                new = list(state)
                new[i] -= poured
                new[j] += poured
                yield tuple(new)

    return layers((0, 0, 0), successors)


def sokoban(level):
    width, text = level.index("\n"), level.replace("\n", "")

    def successors(state):
        man, boxes = state
        for step in -1, 1, -width, width:
            to, beyond = man + step, man + 2 * step
            if not boxes >> to & 1:
                if text[to] != "#":
                    yield to, boxes
            elif text[beyond] != "#" and not boxes >> beyond & 1:
                yield to, boxes ^ 1 << to ^ 1 << beyond

    start = text.index("@"), sum(1 << i for i, mark in enumerate(text) if mark == "$")
    return layers(start, successors)
