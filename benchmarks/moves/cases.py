"""The instances: a puzzle's name and its parameters, which the peers' functions take too.

Each puzzle has an easy plan, and one or two that were sized by Fast Downward's time alone.
"""


def case(puzzle, **parameters):
    return puzzle, parameters


def rows(text):
    return text.replace("/", "\n")


def english(text):
    """The seven rows of the English board, from its holes alone."""
    return "\n".join(row.center(7, "-") for row in text.split())


def times(n):
    return [1 + i * (i + 1) // 2 for i in range(n)]


ROOMY = rows(".LLLPPB/.H.I..B/.HMI..B/AAMIG../CCMJGD./NKKJFD./NEEEFD.")
SPACES = {
    "jugs, 100,003 and 70,001": case("jugs", big=100_003, small=70_001),
    "river-crossing, 800 and 400": case("river-crossing", missionaries=800, cannibals=400, boat=4),
    "bridge-and-torch, 16": case("bridge-and-torch", times=times(16)),
    "hanoi, 12 on 3": case("hanoi", n=12, pegs=3),
    "hanoi, 10 on 4": case("hanoi", n=10, pegs=4),
    "sliding-tiles, 3×3": case("sliding-tiles", grid=rows("1 2 3/4 5 6/7 8 0")),
    "sliding-tiles, 2×5": case("sliding-tiles", grid=rows("1 2 3 4 5/6 7 8 9 0")),
    "rush-hour, 7×7": case("rush-hour", board=ROOMY),
    "peg-solitaire, 5×5": case("peg-solitaire", board=rows("ooooo/oo.oo/ooooo/ooooo/ooooo")),
    "pocket-cube": case("pocket-cube", scramble=""),
}
OWN_SPACES = {
    "pancakes, 9": case("pancakes", n=9),
    "lights out, 4×5": case("lights_out", rows=4, cols=5),
    "three jugs": case("three_jugs", sizes=(251, 199, 151)),
    "sokoban": case(
        "sokoban", level=rows("########/#      #/# $ $  #/#  @#  #/# $  $ #/#      #/########")
    ),
}
PLANS = {
    "jugs, 5 and 3": case("jugs", big=5, small=3, target=4),
    "jugs, 1,009 and 701": case("jugs", big=1009, small=701, target=500),
    "river-crossing, 3 and 3": case("river-crossing", missionaries=3, cannibals=3, boat=2),
    "river-crossing, 40 and 30": case("river-crossing", missionaries=40, cannibals=30, boat=4),
    "bridge-and-torch, 12": case("bridge-and-torch", times=times(12)),
    "bridge-and-torch, 20": case("bridge-and-torch", times=times(20)),
    "hanoi, 8 on 4": case("hanoi", n=8, pegs=4),
    "hanoi, 12 on 3": case("hanoi", n=12, pegs=3),
    "hanoi, 11 on 4": case("hanoi", n=11, pegs=4),
    "sliding-tiles, 3×3": case("sliding-tiles", grid=rows("8 6 7/2 5 4/3 0 1")),
    "sliding-tiles, 4×4, a": case(
        "sliding-tiles", grid=rows("14 15 8 4/1 3 13 5/0 9 7 11/2 10 6 12")
    ),
    "sliding-tiles, 4×4, b": case(
        "sliding-tiles", grid=rows("6 1 5 7/13 15 3 0/11 10 8 9/12 2 4 14")
    ),
    "rush-hour, 6×6": case("rush-hour", board=rows("GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF.")),
    "rush-hour, 7×7": case("rush-hour", board=ROOMY),
    "peg-solitaire, 16 pegs": case(
        "peg-solitaire", board=english("... .o. ..ooo.. .ooooo. ooooooo ... ...")
    ),
    "peg-solitaire, 20 pegs": case(
        "peg-solitaire", board=english("... oo. oo.ooo. o.oooo. ooo.oo. ooo ...")
    ),
    "pocket-cube, easy": case("pocket-cube", scramble="R U F' U2 R' F2 U"),
    "pocket-cube, hard": case("pocket-cube", scramble="U' F2 R U' R U' R2 U' F'"),
}
