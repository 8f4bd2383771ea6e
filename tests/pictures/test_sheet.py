"""Box-drawing characters join up, and texts keep to their columns."""

import pytest

from unriddle.pictures.sheet import DOUBLE, HEAVY, LIGHT, Sheet


@pytest.mark.parametrize(
    ("pen", "drawn"), [(LIGHT, "┌┬┐ ├┼┤ └┴┘"), (HEAVY, "┏┳┓ ┣╋┫ ┗┻┛"), (DOUBLE, "╔╦╗ ╠╬╣ ╚╩╝")]
)
def test_segments_join_whichever_way_they_run(pen, drawn):
    sheet = Sheet()
    sheet.draw([*(((n, 0), (n, 2)) for n in range(3)), *(((2, n), (0, n)) for n in range(3))], pen)
    assert [sheet.line(row, {0: 1, 1: 1, 2: 1}) for row in range(3)] == drawn.split()


def test_a_text_is_padded_with_what_it_covers():
    sheet = Sheet()
    sheet.draw([((0, 0), (0, 1))], LIGHT)
    sheet.shade((0, 2))
    for column, text in enumerate(["1", "漢", "7"]):
        sheet.write((0, column), text)
    assert sheet.line(0, {0: 3, 1: 4, 2: 3}) == " 1──漢 █7█"
