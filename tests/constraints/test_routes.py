import networkx as nx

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
