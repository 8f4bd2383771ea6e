% Each cell shows the size of its region, and regions of one size do not touch.
% A region is named after its first cell, its root. Each other cell has a neighbour in the region
% that ranks one lower, so the region is connected.
int: n;
int: biggest;
array[int] of int: given;
set of int: Cell = 0..n * n - 1;

function int: distance(int: a, int: b) = abs(a div n - b div n) + abs(a mod n - b mod n);

array[Cell] of var 1..biggest: size;
array[Cell] of var 0..biggest - 1: rank;
array[Cell] of var Cell: root;

constraint forall(c in Cell)(root[c] in {r | r in 0..c where distance(r, c) < biggest});
constraint forall(c in Cell where given[c + 1] > 0)(size[c] = given[c + 1]);
constraint forall(c in Cell)(
    (rank[c] = 0 <-> root[c] = c)
    /\ (rank[c] = 0 \/ exists(p in Cell where distance(p, c) = 1)(
        root[p] = root[c] /\ rank[p] + 1 = rank[c]))
    /\ sum(m in Cell where m >= c /\ distance(m, c) < biggest)(root[m] = c)
        = size[c] * (root[c] = c));
constraint forall(a, b in Cell where a < b /\ distance(a, b) = 1)(
    size[a] = size[b] <-> root[a] = root[b]);

solve :: seq_search([
    int_search(size, dom_w_deg, indomain_min),
    int_search(root, first_fail, indomain_min),
    int_search(rank, input_order, indomain_min)
]) satisfy;
