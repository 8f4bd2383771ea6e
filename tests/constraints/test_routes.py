from datetime import timedelta

import networkx as nx
import pytest

import unriddle as u


def test_an_undirected_cycle_counts_once_wherever_it_starts():
    for start in None, 3:
        model = u.Model()
        route = u.hamiltonian_cycle(model, nx.complete_graph(5), start=start)
        tours = [solution[route] for solution in u.solutions(model, over=[route])]
        assert len(tours) == 12
        assert {tour[0] for tour in tours} == {start or 0}
    model.add(route.at(2, 1))
    assert sorted(s[route] for s in u.solutions(model)) == sorted(t for t in tours if t[2] == 1)


@pytest.mark.parametrize("length", [7, 7.5, "7", "7 km", timedelta(minutes=7)])
def test_a_cost_does_not_count_edges_that_have_numbers_under_another_name(m, length):
    roads = nx.cycle_graph(3)
    nx.set_edge_attributes(roads, "A7", "name")
    nx.set_edge_attributes(roads, True, "paved")
    tour = u.hamiltonian_cycle(m, roads)
    assert u.solve(m).solution[tour.cost()] == 3
    nx.set_edge_attributes(roads, length, "distance")
    with pytest.raises(u.ModelError, match=r"write cost\('distance'\)"):
        tour.cost()
    assert u.solve(m).solution[tour.cost(None)] == 3
