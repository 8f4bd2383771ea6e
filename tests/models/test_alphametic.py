import itertools
import json
from fractions import Fraction

import pytest

import unriddle as u
from unriddle.models.alphametic import alphametic
from unriddle.models.alphametic.equations import read_equations

LONG = "ABCDEABCDEABCDEABCDE + ABCDEABCDEABCDEABCDE = BDFGHBDFGHBDFGHBDFGH"


@pytest.mark.parametrize(
    "text",
    [
        "SEND + MORE = MONEY",
        "send+more==money",
        "Send + More = MONEY",
        "  SEND\r\n+ MORE\r\n------\r\n MONEY\r\n",
        "MONEY − MORE = SEND",
        "2 x (SEND + MORE) = MONEY × '2'",
        "SEND + MORE = MONEY; M = 1 && O ** 2 = 0",
        "СЕНД + МОРЕ = МОНЕЙ",
        "S E N D + M O R E = M O N E Y",
        "S E N D  +  M O R E  =  M O N E Y .",
        "SEND + MORE = MONEY.",
        "ＳＥＮＤ　＋　ＭＯＲＥ　＝　MONEY。",
        "\u200eSEND\u00a0+\u202fMO\u00adRE = MONEY\u200b",
        "“MONEY — MORE = SEND”",
        "[SEND + MORE] ✕ ٢ = MONEY ⋅ ‘2’",
        "2 х (СЕНД + МОРЕ) = МОНЕЙ ∗ 2",
        "SEND + MORE = MONEY, M = 1",
    ],
)
def test_as_people_type_it(text):
    (solution,) = u.solutions(alphametic(text))
    assert sorted(solution.values()) == [0, 1, 2, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("A / B = C / D", lambda a, b, c, d: b and d and a / b == c / d),
        ("A - B - C = -D", lambda a, b, c, d: a - b - c == -d),
        ("A ^ (B - C) = 1 / D", lambda a, b, c, d: d and (a or b >= c) and a ** (b - c) == 1 / d),
        ("(A / B) ^ 2 * C = D", lambda a, b, c, d: b and (a / b) ** 2 * c == d),
        ("AB = C * D", lambda a, b, c, d: a and 10 * a + b == c * d),
    ],
)
def test_arithmetic_is_exact(text, holds):
    digits = itertools.permutations(map(Fraction, range(10)), 4)
    assert u.count(alphametic(text)) == sum(bool(holds(*each)) for each in digits) > 0


@pytest.mark.parametrize("solver", ["cpsat", "python-constraint", "backtrack"])
def test_twenty_letter_words(solver):
    expected = 0
    for digits in itertools.permutations("0123456789", 5):
        double = str(2 * int("".join(digits) * 4))
        pattern = double == double[:5] * 4 and double[:2] == digits[1] + digits[3]
        expected += digits[0] != "0" and pattern and len({*digits, *double[2:5]}) == 8
    assert u.count(alphametic(LONG), solver=solver) == expected > 0


@pytest.mark.parametrize("text", ["PI × R² = AREA", "PI x Rˆ2 = AREA", "PI = AREA·R⁻²"])
def test_a_superscript_is_a_power(text):
    assert list(u.solutions(alphametic(text))) == [{"P": 9, "I": 6, "R": 7, "A": 4, "E": 0}]


def test_a_raised_letter_is_a_power_and_a_look_alike_is_refused():
    digits = itertools.permutations(range(10), 3)
    assert u.count(alphametic("Aᴮ = C")) == sum(a**b == c for a, b, c in digits)
    with pytest.raises(u.ModelError, match="М in МONEY is Cyrillic, but the M in MORE is Latin"):
        alphametic("SEND + MORE = МONEY")
    assert u.count(alphametic("TO + ЖO = OUT")) == 1


def test_options():
    assert u.count(alphametic("SEND + MORE = MONEY", leading_zeros=True)) == 25
    assert u.count(alphametic("A + A = BC", base=3)) == 0
    assert u.count(alphametic("A + A = BC", base=4)) == 2


@pytest.mark.parametrize(
    "text", ["", "A + B", "A = B = ", "A ? B = C", "(A = B", "2A = B", "(" * 999 + "A"]
)
def test_nonsense_is_refused(text):
    with pytest.raises(u.ModelError):
        alphametic(text)


def test_a_file_has_a_puzzle_to_a_line_unless_the_lines_share_words():
    with pytest.warns(UserWarning, match="line 1: 'My puzzles' was taken for a title"):
        read = list(read_equations(["My puzzles", "", "A + A = B", "A + + = B", "TO + GO = OUT"]))
    assert [read[0], read[2]] == ["A + A = B", "TO + GO = OUT"]
    assert "line 4" in str(read[1])
    with pytest.warns(UserWarning, match="one puzzle"):
        assert list(read_equations(["AB + C = D", "", "AB - C = E"])) == ["AB + C = D; AB - C = E"]


@pytest.mark.slow
def test_published_puzzles(shared):
    for case in json.loads((shared / "alphametics/expected.json").read_text())["cases"]:
        found = list(u.solutions(alphametic(case["text"], case["base"])))
        assert len(found) == case["solutions"], case["id"]
        assert case["solution"] in (None, *found)
