from unriddle import Model, Solution, all_different, number, puzzle


def draw(solution: Solution) -> str:
    n, triple = ("".join(map(str, solution[name])) for name in ("n", "triple"))
    return f"3 × {n} = {triple}"


@puzzle(draw=draw)
def pandigital_triple() -> Model:
    """Find a number that uses each of the digits 1 to 9 once, as does its triple.

    >>> from unriddle import count
    >>> count(pandigital_triple())
    768
    """
    model = Model()
    n, triple = model.int_array("n", 9, 1, 9), model.int_array("triple", 9, 1, 9)
    model.add(all_different(n), all_different(triple), 3 * number(n) == number(triple))
    return model
