"""The sizes of the pieces into which a chosen part of a graph falls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from ...core.arithmetic import Element
from ...core.conditions import And, Not
from ...core.decomposition import Decomposition, TermDecomposition, auxiliary
from ...core.domain import Domain
from ...core.expressions import Expr, Term, as_term
from ...core.numbers import Bounds
from ...core.types import Condition
from ..logic import if_then_else, implies
from .arguments import Choice, Chosen, ForEach, Graph
from .subgraphs import Ends, OnSubgraph, Roots, components, firsts, total


class ComponentSizes(OnSubgraph, parameters=["ends", "sized", "one_each"]):
    """Its last operands are the sizes of the components of the nodes in `sized`."""

    def __init__(
        self, *groups: Sequence[Expr], ends: Ends, sized: Sequence[int], one_each: bool = False
    ) -> None:
        super().__init__(*groups, ends=ends)
        self.sized, self.one_each = tuple(sized), one_each

    def violated(self, values: Sequence[int | None]) -> bool:
        nodes, edges, sizes = self.grouped(values)
        sure, possible = (components([*nodes, *edges], self.ends, each) for each in (False, True))
        least, most = _sizes(sure), _sizes(possible)
        for node, size in zip(self.sized, sizes, strict=True):
            if size is not None and not least[node] <= size <= most[node]:
                return True
        if not self.one_each:
            return False
        taken = [sure[node] for node in self.sized if sure[node] is not None]
        served = {possible[node] for node in self.sized}
        needy = {possible[node] for node, each in enumerate(sure) if each is not None}
        return len(set(taken)) < len(taken) or not needy <= served

    def decompose(self) -> Decomposition:
        """Each node counts those below it in a breadth-first tree, so a root counts them all."""
        nodes, _, sizes = self.grouped(self.args)
        others = sorted(set(range(len(nodes))).difference(self.sized))
        roots = Roots(self, [*self.sized, *others])
        below = [auxiliary(1, len(nodes)) for _ in nodes]
        whole = [auxiliary(1, len(nodes)) for _ in nodes]
        children: list[list[Expr]] = [[] for _ in nodes]
        definitions = roots.definitions
        for node, arcs in enumerate(roots.arcs):
            nearer = (And([edge, roots.of[u] + 1 == roots.of[node]]) for u, edge in arcs)
            for (u, edge), is_parent in zip(arcs, firsts(nearer), strict=True):
                children[u].append(if_then_else(is_parent, below[node], 0))
                definitions += [implies(edge, whole[u] == whole[node])] * (u < node)
        for node, is_root in enumerate(roots.is_root):
            definitions.append(below[node] == 1 + total(children[node]))
            definitions.append(implies(is_root, whole[node] == below[node]))
        conditions = [
            size == if_then_else(nodes[node], whole[node], 0)
            for node, size in zip(self.sized, sizes, strict=True)
        ]
        if self.one_each:
            conditions += [roots.is_root[node] for node in self.sized]
            conditions += [Not([And([nodes[node], roots.is_root[node]])]) for node in others]
        return Decomposition(conditions, definitions)


class ComponentSize(Expr):
    """Its operands are those of an `OnSubgraph`."""

    def __init__(self, args: Sequence[Term], ends: Ends, node: int) -> None:
        self.ends, self.node = tuple(ends), node
        super().__init__(map(as_term, args))

    def _parameters(self) -> Hashable:
        return self.ends, self.node

    def meaning(self, values: Sequence[int]) -> int:
        return _sizes(components(values, self.ends))[self.node]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return ranges[self.node][0], ranges[self.node][1] * (len(ranges) - len(self.ends))

    def decompose(self) -> Decomposition:
        size, split = auxiliary(self.lo, self.hi), len(self.args) - len(self.ends)
        groups = self.args[:split], self.args[split:], [size]
        return TermDecomposition(size, ComponentSizes(*groups, ends=self.ends, sized=[self.node]))


def operand_domains(node: ComponentSizes) -> list[Domain]:
    """No size is above the number of nodes."""
    return [Domain.between(0, len(node.grouped(node.args)[0]))] * len(node.args)


def _sizes(components: Sequence[int | None]) -> list[int]:
    counts = Counter(components)
    return [0 if each is None else counts[each] for each in components]


def component_size(
    graph: Graph, node: Hashable, nodes: Choice = None, edges: Choice = None
) -> Expr:
    """The term for how many nodes are in a node's piece of what is chosen; 0 if it is not chosen.

    Each call goes over the whole graph, so for many nodes use `component_sizes`.

    Args:
        graph, nodes, edges: As for `connected`. If a chosen edge has an end that is not chosen,
            the term is undefined.
        node: A node of the graph.

    >>> import networkx as nx
    >>> from unriddle import Model, component_size, solve
    >>> model = Model()
    >>> lit = model.bool_array("lit", 5)
    >>> model.add(component_size(nx.path_graph(5), 0, lit) == 3, lit[4])
    >>> solve(model).solution["lit"]
    [1, 1, 1, 0, 1]
    """
    chosen = Chosen("component_size", graph, nodes, edges)
    size = ComponentSize([*chosen.nodes, *chosen.edges], chosen.ends, chosen.number(node))
    # An index out of range makes it undefined.
    return Element(Not([And(chosen.ends_chosen)]), [size]) if chosen.ends_chosen else size


def component_sizes(
    graph: Graph,
    sizes: ForEach[Term],
    nodes: Choice = None,
    edges: Choice = None,
    *,
    one_each: bool = False,
) -> Condition:
    """The condition that each of several nodes has the `component_size` given for it.

    Args:
        graph, nodes, edges: As for `connected`.
        sizes: A dict from some of the nodes to terms; or an array, if the nodes are its indices.
        one_each: Whether each piece must also hold exactly one of the nodes in `sizes`.

    >>> import networkx as nx
    >>> from unriddle import Model, component_sizes, solve
    >>> model = Model()
    >>> lit = model.bool_array("lit", 7)
    >>> model.add(component_sizes(nx.path_graph(7), {0: 2, 6: 1}, lit, one_each=True))
    >>> solve(model).solution["lit"]
    [1, 1, 0, 0, 0, 0, 1]
    """
    chosen = Chosen("component_sizes", graph, nodes, edges)
    wanted = chosen.lookup(sizes, "size")
    groups = chosen.nodes, chosen.edges, [as_term(size) for size in wanted.values()]
    sized = [chosen.number(node) for node in wanted]
    return chosen.all_of(
        ComponentSizes(*groups, ends=chosen.ends, sized=sized, one_each=bool(one_each))
    )
