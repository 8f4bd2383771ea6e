% The ends of each edge differ in colour.
int: n;
int: colours;
array[int, int] of int: edges;

array[0..n - 1] of var 1..colours: colour;

constraint forall(e in index_set_1of2(edges))(colour[edges[e, 1]] != colour[edges[e, 2]]);
constraint colour[edges[1, 1]] = 1 /\ colour[edges[1, 2]] = 2; % The colours are all alike.

solve :: int_search(colour, dom_w_deg, indomain_min) satisfy;
