from itertools import combinations

from unriddle import Model, ModelError, all_different, check_size, increasing, puzzle


@puzzle
def golomb(n: int = 8) -> Model:
    """Find the shortest ruler with n marks on which no distance occurs twice.

    Args:
        n: The number of marks.

    >>> from unriddle import solve
    >>> solve(golomb(5)).objective
    11
    """
    if n < 1:
        raise ModelError(f"n is {n}: give 1 or more")
    check_size(terms=5 * n * n)
    model = Model()
    # Rulers shorter than n² are known for every n within the limit on size.
    marks = model.int_array("marks", n, 0, n * n)
    model.add(marks[0] == 0, increasing(marks, strict=True))
    distance = {(i, j): marks[j] - marks[i] for i, j in combinations(range(n), 2)}
    model.add(all_different(distance.values()))
    # It follows that k gaps, being different, add up to at least 1 + 2 + ... + k.
    model.add(span >= (j - i) * (j - i + 1) // 2 for (i, j), span in distance.items())
    model.minimize(marks[-1])
    model.search(marks)
    return model
