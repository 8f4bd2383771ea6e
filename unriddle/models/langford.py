from functools import partial

from unriddle import Model, ModelError, Solution, all_different, puzzle


def draw(solution: Solution, n: int) -> str:
    row = [0] * (2 * n)
    for k, place in enumerate(solution["first"], 1):
        row[place] = row[place + k + 1] = k
    return " ".join(map(str, row))


def backwards(n: int, pair: tuple[int, int]) -> tuple[int, int]:
    """In the reversed row, a number is first found where its second was."""
    index, place = pair
    return index, 2 * n - 1 - (place + index + 2)


@puzzle(draw=draw)
def langford(n: int = 7) -> Model:
    """Arrange two each of 1..n in a row, so that k numbers lie between the two ks.

    Args:
        n: The largest number.

    >>> from unriddle import count
    >>> count(langford(4))  # 41312432 and its reverse
    2
    """
    if n < 1:
        raise ModelError(f"n is {n}: give 1 or more")
    model = Model()
    first = model.int_array("first", n, 0, 2 * n - 1)
    second = [place + k + 1 for k, place in enumerate(first, 1)]
    model.add(place < 2 * n for place in second)
    model.add(all_different([*first, *second]))
    model.symmetry(first, pairs=partial(backwards, n))
    return model
