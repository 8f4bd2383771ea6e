from xml.etree import ElementTree

import unriddle as u
from unriddle.pictures import picture_of


def picture(board, pieces, **options):
    model = u.Model()
    u.tiling(model, board, pieces, **options)
    return picture_of(u.solve(model).solution)


def lines(*arguments, **options):
    return picture(*arguments, **options).text().split("\n")[1:]


def test_a_hole_is_left_out_and_an_empty_cell_is_not():
    assert lines([(-1, 5), (-1, 6), (0, 5)], {"I": "XX"}, turn=False, cover=False) == [
        "┏━━━━━━━┓",
        "┃ I   I ┃",
        "┣━━━┳━━━┛",
        "┃ · ┃",
        "┗━━━┛",
    ]


def test_copies_of_one_piece_that_fill_the_board_need_no_labels():
    assert lines("XXXX", {"domino": "XX"}, reuse=True)[1:] == [
        "┃ ·   · ┃ ·   · ┃",
        "┗━━━━━━━┻━━━━━━━┛",
    ]


def test_a_solid_is_in_layers_and_its_copies_are_numbered():
    assert lines("XX|X.|X.", {"domino": "XX"}, reuse=True) == [
        "┏━━━━━━━━━┓   ┏━━━━┓        ┏━━━━┓",
        "┃ D1   D1 ┃   ┃ D2 ┃        ┃ D2 ┃",
        "┗━━━━━━━━━┛   ┗━━━━┛        ┗━━━━┛",
        "layer 1       layer 2       layer 3",
        "D = domino",
    ]


def test_names_with_one_initial_are_numbered_and_stay_text():
    drawn = picture("XXX", {"<big>": "XX", "<small>": "X"}).svg()
    texts = [
        each.text.replace("\xa0", " ")
        for each in ElementTree.fromstring(drawn).iter()
        if each.tag.endswith("text")
    ]
    assert sorted(texts) == ["1", "1", "1 = <big>", "2", "2 = <small>", "tiling:"]


def test_hexagons_are_drawn_as_hexagons():
    ring = [cell for cell in u.HexGrid.hexagon(2) if cell != (1, 1)]
    text = picture(ring, dict.fromkeys("IJK", "XX")).text()
    assert (text.count("I"), "╱" in text, "┏" in text) == (2, True, False)


def test_cells_that_lie_far_apart_are_listed():
    text = picture([(0, 0), (10**6, 0)], {"a": "X"}, reuse=True).text()
    assert text == "tiling = [a on r1c1, a on r1000001c1]"
