from unriddle.pictures import Gantt


def test_a_narrow_bar_never_shows_part_of_a_number():
    bars = [("J12", 0, 1), ("J3", 1, 1), ("J45", 2, 2), ("J6", 71, 1)]
    assert Gantt({"m": bars}).text().startswith("m =345·")
