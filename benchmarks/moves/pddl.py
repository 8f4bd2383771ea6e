"""The puzzles in PDDL. Each function yields a domain and a problem, for each way to state it.

Fast Downward's pattern databases take no conditional effects or axioms, so none is used. It has
no arithmetic, so numbers are objects, with tables of their relations.
"""

import re
from itertools import combinations, permutations, product

from .rules import CORNERS, TURNS, cells_of, lanes_of, lines_of, scrambled


def fact(predicate, *things):
    """A number n becomes the object `on`, and a cell (r, c) becomes `or_c`."""
    names = (
        x if isinstance(x, str) else "o" + "_".join(re.findall(r"\d+", str(x))) for x in things
    )
    return f"({' '.join([predicate, *names])})"


def action(name, needs, deletes, adds, cost=1):
    """`needs` are the preconditions that stay true. Its parameters are all the ?names in it."""
    parameters = " ".join(dict.fromkeys(re.findall(r"\?\w+", deletes + needs + adds)))
    undone = re.sub(r"\(.*?\)", r"(not \g<0>)", deletes)
    return f"""(:action {name} :parameters ({parameters})
        :precondition (and {needs} {deletes})
        :effect (and {undone} {adds} (increase (total-cost) {cost})))"""


def task(predicates, actions, start, goal, objects=(), functions=""):
    """The objects are those of the start, and any others that are given."""
    objects = [*re.findall(r" ([a-zA-Z][\w-]*)", " ".join([*start, *goal])), *objects]
    domain = f"""(define (domain puzzle) (:requirements :adl :action-costs)
        (:constants {" ".join(dict.fromkeys(objects))})
        (:predicates {predicates}) (:functions (total-cost) {functions}) {" ".join(actions)})"""
    problem = f"""(define (problem instance) (:domain puzzle)
        (:init {" ".join(start)} (= (total-cost) 0))
        (:goal (and {" ".join(goal)})) (:metric minimize (total-cost)))"""
    return domain, problem


def jugs(big, small, target):
    start = ["(big o0) (small o0)"]
    for a, b in product(range(big + 1), range(small + 1)):
        if a in (0, big) or b in (0, small):  # No other state can be reached.
            moved = {min(a, small - b), -min(b, big - a)} - {0}
            start += [fact("pours", a, b, a - each, b + each) for each in moved]
    actions = [
        action(f"{jug}-to-{level}", f"(not (= ?a o{level}))", f"({jug} ?a)", fact(jug, level))
        for jug, level in [("big", 0), ("big", big), ("small", 0), ("small", small)]
    ]
    actions += [action("pour", "(pours ?a ?b ?c ?d)", "(big ?a) (small ?b)", "(big ?c) (small ?d)")]
    yield task("(big ?a) (small ?a) (pours ?a ?b ?c ?d)", actions, start, [fact("big", target)])


def river_crossing(missionaries, cannibals, boat):
    banks = product(range(missionaries + 1), range(cannibals + 1))
    safe = [
        (m, c) for m, c in banks if m in (0, missionaries) or 0 <= m - c <= missionaries - cannibals
    ]
    loads, known = (
        [(i, j) for i in range(boat + 1) for j in range(boat + 1 - i) if i + j],
        set(safe),
    )
    start = [fact("men", missionaries), fact("eaters", cannibals), "(boat left)"]
    for (m, c), (i, j) in product(safe, loads):
        start += [fact("trip", m, c, m - i, c - j)] if (m - i, c - j) in known else []
    more, fewer, trip = "(men ?m) (eaters ?c)", "(men ?n) (eaters ?d)", "(trip ?m ?c ?n ?d)"
    actions = [
        action("across", trip, f"{more} (boat left)", f"{fewer} (boat right)"),
        action("back", trip, f"{fewer} (boat right)", f"{more} (boat left)"),
    ]
    goal = ["(men o0) (eaters o0) (boat right)"]
    yield task(f"{more} (boat ?s) {trip}", actions, start, goal)


def bridge_and_torch(times):
    people = range(len(times))
    start = ["(torch left) (bridge left right) (bridge right left)"]
    start += [f"(at o{i} left) (= (time o{i}) {time})" for i, time in enumerate(sorted(times))]
    start += [fact("slower", b, a) for a, b in combinations(people, 2)]
    alone, both = "(torch ?s) (at ?a ?s)", "(torch ?s) (at ?a ?s) (at ?b ?s)"
    actions = [
        action(name, f"(bridge ?s ?t) {needs}", here, here.replace("?s", "?t"), "(time ?a)")
        for name, needs, here in [("alone", "", alone), ("together", "(slower ?a ?b)", both)]
    ]
    goal = [fact("at", i, "right") for i in people]
    yield task(
        f"{alone} (bridge ?s ?t) (slower ?a ?b)", actions, start, goal, functions="(time ?a)"
    )


def hanoi(n, pegs):
    """By what each disc is on, as in the textbooks; and by its peg, which suits patterns."""
    names, discs = [f"peg{i}" for i in range(pegs)], range(n)

    def tower(peg):
        return [fact("on", disc, disc + 1 if disc + 1 < n else peg) for disc in discs]

    start = [fact("fits", disc, x) for disc in discs for x in [*discs[disc + 1 :], *names]]
    start += [*tower(names[0]), *(fact("clear", x) for x in [0, *names[1:]])]
    needs = "(fits ?d ?b) (clear ?d)"
    move = action("move", needs, "(on ?d ?a) (clear ?b)", "(on ?d ?b) (clear ?a)")
    yield task(f"{needs} (on ?d ?a)", [move], start, tower(names[-1]))

    actions = []
    for disc in discs:
        clear = " ".join(f"(not (on o{i} ?a)) (not (on o{i} ?b))" for i in range(disc))
        here, there = fact("on", disc, "?a"), fact("on", disc, "?b")
        actions.append(action(f"move-{disc}", f"(other ?a ?b) {clear}", here, there))
    start = [fact("other", *pair) for pair in permutations(names, 2)]
    start += [fact("on", disc, names[0]) for disc in discs]
    goal = [fact("on", disc, names[-1]) for disc in discs]
    yield task("(on ?d ?a) (other ?a ?b)", actions, start, goal)


def sliding_tiles(grid):
    def placed(tiles):
        pairs = zip(cells, tiles, strict=True)
        return [fact("at", tile, cell) if tile else fact("gap", cell) for cell, tile in pairs]

    cells = cells_of(grid)
    start = placed(map(int, cells.values())) + [fact("beside", *x) for x in lines_of(cells, 2)]
    slide = action("slide", "(beside ?a ?b)", "(at ?t ?a) (gap ?b)", "(at ?t ?b) (gap ?a)")
    goal = placed([*range(1, len(cells)), 0])
    yield task("(beside ?a ?b) (at ?t ?a) (gap ?a)", [slide], start, goal)


def rush_hour(board):
    def free(cells):
        return " ".join(fact("free", cell) for cell in sorted(cells))

    cells, lanes, actions = cells_of(board), lanes_of(board), []
    start = [free(cell for cell in cells if cells[cell] == ".")]
    for car, (at, places) in lanes.items():
        start.append(fact("at", car, at))
        for a, b in permutations(range(len(places)), 2):
            old, new = set(places[a]), set(places[b])
            crossed = set().union(*places[min(a, b) : max(a, b)]) - old - new
            deletes, adds = (
                fact("at", car, a) + free(new - old),
                fact("at", car, b) + free(old - new),
            )
            actions.append(action(f"slide-{car}-{a}-{b}", free(crossed), deletes, adds))
    goal = [fact("at", "A", len(lanes["A"][1]) - 1)]
    objects = [f"o{r}_{c}" for r, c in cells] + [f"o{i}" for i in range(len(board.split()))]
    yield task("(at ?car ?place) (free ?cell)", actions, start, goal, objects)


def peg_solitaire(board):
    holes = cells_of(board, "-")
    centre = tuple(max(each) // 2 for each in zip(*holes, strict=True))
    start = [fact("peg" if mark == "o" else "free", hole) for hole, mark in holes.items()]
    start += [fact("line", *line) for line in lines_of(holes, 3)]
    before, after = "(peg ?a) (peg ?b) (free ?c)", "(free ?a) (free ?b) (peg ?c)"
    jump = action("jump", "(line ?a ?b ?c)", before, after)
    goal = [fact("peg" if hole == centre else "free", hole) for hole in holes]
    yield task("(line ?a ?b ?c) (peg ?a) (free ?a)", [jump], start, goal)


def pocket_cube(scramble):
    """A turn is a step for each corner. As one action with conditional effects, it is slower."""
    corners = range(len(CORNERS))
    turns = {f"turn{i}": turn for i, turn in enumerate(TURNS.values())}
    start = [fact("at", *pair) for pair in enumerate(scrambled(scramble))]
    start += [fact("goes", name, *pair) for name, turn in turns.items() for pair in turn.items()]
    goal = [fact("at", *pair) for pair in enumerate(CORNERS)]

    stages = ["(ready)", *(f"(due ?turn o{i})" for i in corners[1:]), "(ready)"]
    actions = []
    for i in corners:
        before, after = f"(at o{i} ?a) {stages[i]}", f"(at o{i} ?b) {stages[i + 1]}"
        actions.append(action(f"carry-{i}", "(goes ?turn ?a ?b)", before, after, cost=int(i == 0)))
    predicates = "(at ?corner ?a) (goes ?turn ?a ?b) (ready) (due ?turn ?corner)"
    yield task(predicates, actions, [*start, "(ready)"], [*goal, "(ready)"])
