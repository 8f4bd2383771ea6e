"""The canvas makes one shape of many."""

from xml.etree import ElementTree

from unriddle.pictures.picture import Canvas


def paths(canvas):
    return [path.get("d") for path in ElementTree.fromstring(canvas.svg(9, 9)).findall("{*}path")]


def test_many_lines_or_boxes_are_one_shape_below_the_top():
    canvas = Canvas()
    canvas.top = 10
    canvas.lines([[(0, 0), (1.26, 0), (2, 3)], [(5, 5), (6, 5)]])
    canvas.boxes([(0, 0, 4, 2), (1, 2, 3, 2)])
    assert paths(canvas) == ["M0,10L1.3,10L2,13M5,15L6,15", "M0,10h4v2h-4zM1,12h3v2h-3z"]


def test_nothing_to_draw_makes_no_shape():
    canvas = Canvas()
    canvas.lines([[], [(1, 1)]])
    canvas.boxes([])
    assert paths(canvas) == []
