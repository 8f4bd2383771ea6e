"""What a release is asked to store, and the right answer to each."""

import sys
from itertools import product
from pathlib import Path

MODELS = Path(__file__).with_name("stored_models.py")
PYTHON = sys.implementation.cache_tag


def triples(holds):
    return sum(map(holds, product(range(4), repeat=3)))


def smooth(v):
    return abs(v[0] - v[1]) <= 1 and abs(v[1] - v[2]) <= 1


#: The words after `count`, any text for -f, and the count: published, or by brute force.
CHECKPOINTS = {
    "queens": (["queens", "6"], None, 4),
    "queens-projected": (["queens", "5", "--over", "q"], None, 10),
    "alphametic": (["SEND + MORE = MONEY"], None, 1),
    "alphametic-column": (["alphametic"], "  Send\n+ more\n------\n MONEY\n", 1),
    "golomb": (["golomb", "5"], None, 4),
    "magic-square": (["magic-square", "3"], None, 8),
    "langford": (["langford", "4"], None, 2),
    "dominoes": (["dominoes", "4"], None, 36),
    "keypad": (["keypad", "5"], None, 188),
    "knight-tour": (["knight-tour", "3", "4"], None, 16),
    "sudoku": (["sudoku"], "1 . . .\n. . . .\n. . . .\n. . . .\n", 288 // 4),
    "killer-sudoku": (["killer-sudoku", "size=4"], "3: r1c1 r1c2\n", 288 // 6),
    "nonogram": (["nonogram"], "width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n", 2),
    "graph-colouring": (["graph-colouring"], "c,a\nb,c\nd,e\ne,a\nb,d\n", 5),
    "graph-colouring-dimacs": (["graph-colouring"], "p edge 3 1\ne 3 1\n", 2),
    "sort": (["sort"], "3 1\n2 1\n", 1),
    "zebra": (["zebra"], None, 1),
    "every-built-in": ([f"{MODELS}:with_every_built_in"], None, 3**3 * 2),
    "every-route": ([f"{MODELS}:with_every_route"], None, 2 * 2 * 2),
    "names-and-sets": ([f"{MODELS}:with_names_and_sets"], None, 6 * 3 * 3),
    "grid-paths": (["grid-paths", "3"], None, 12),
    "slitherlink": (["slitherlink"], "- -\n- -\n", 13),
    "minesweeper": (["minesweeper"], "1 -\n- -\n", 3),
}

#: A fingerprint takes in a user's bytecode, so these are for one version of Python.
CHECKPOINTS_WITH_CODE = {
    name: ([f"{MODELS}:{name}"], None, triples(holds))
    for name, holds in {
        "with_a_predicate": lambda v: 2 <= sum(v) <= 4,
        "with_a_predicate_that_counts": lambda v: v.count(1) == 1,
        "with_a_constraint": smooth,
        "with_a_subclass_of_a_constraint": lambda v: not smooth(v) or sum(v) % 2 == 1,
        "with_a_constraint_that_counts": lambda v: v[0] in (0, 2) and any(v),
        "with_every_public_name": lambda v: v[0] < 2,
        "with_a_predicate_that_reads_a_file": lambda v: sum(v) <= 5,
    }.items()
} | {"with_a_predicate_on_names": ([f"{MODELS}:with_a_predicate_on_names"], None, 2 * 3 * 3)}

#: The genres whose generated text is kept, each at this size.
GENERATED = {
    "killer-sudoku": 4,
    "kenken": 4,
    "skyscrapers": 4,
    "slitherlink": 4,
    "masyu": 6,
    "fillomino": 4,
    "nonogram": 5,
}


def arguments(words, text):
    """The command that counts a specimen with the checkpoint c.json."""
    Path("most.txt").write_text("5")
    if text is not None:
        Path("input.txt").write_text(text)
    return ["count", *words, *["-f", "input.txt"] * (text is not None), "--checkpoint", "c.json"]
