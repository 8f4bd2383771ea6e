from unriddle import Model, ModelError, all_different, puzzle, turns_and_flips


@puzzle
def magic_square(n: int = 3) -> Model:
    """Fill a square with 1..n² so that its rows, columns and diagonals have the same sum.

    Args:
        n: The width of the square.

    >>> from unriddle import count
    >>> count(magic_square(3))
    8
    """
    if n < 1:
        raise ModelError(f"n is {n}: give 1 or more")
    model = Model()
    square = model.int_array("square", (n, n), 1, n * n)
    model.add(all_different(square))
    diagonals = [[square[i, i] for i in range(n)], [square[i, -1 - i] for i in range(n)]]
    model.add(sum(line) == n * (n * n + 1) // 2 for line in [*square, *square.T, *diagonals])
    model.symmetry(square, places=turns_and_flips(n))
    return model
