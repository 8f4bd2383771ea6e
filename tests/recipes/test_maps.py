import pytest

from unriddle import solve
from unriddle.models.digit_powers import digit_powers
from unriddle.models.kaprekar import kaprekar


def summary(model):
    return solve(model).summary


@pytest.mark.parametrize(
    ("model", "starts", "step"),
    [
        (digit_powers(2), range(1, 1000), lambda n: sum(int(d) ** 2 for d in str(n))),
        (digit_powers(3), range(1, 10_000), lambda n: sum(int(d) ** 3 for d in str(n))),
        (
            kaprekar(4),
            [n for n in range(10_000) if n % 1111],
            lambda n: int((s := "".join(sorted(f"{n:04}")))[::-1]) - int(s),
        ),
    ],
)
def test_a_maps_report_matches_following_every_orbit(model, starts, step):
    approaches = {}
    for start in starts:
        orbit = [start]
        while (following := step(orbit[-1])) not in orbit:
            orbit.append(following)
        approaches.setdefault(min(orbit[orbit.index(following) :]), []).append(
            orbit.index(following)
        )
    reported = {
        a["cycle"][0]: (a["basin"], a["longest_approach"]) for a in summary(model)["attractors"]
    }
    assert reported == {least: (len(steps), max(steps)) for least, steps in approaches.items()}


def test_wider_kaprekar_maps():
    report = summary(kaprekar(6))
    assert [a["basin"] for a in report["attractors"]] == [935520, 1950, 62520]
    assert (report["fixed_points"], report["longest_approach"]) == ([549945, 631764], 13)
