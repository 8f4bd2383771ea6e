% Order the products so that few stacks are open at once.
% A customer's stack is open from the first of their products to the last.
include "inverse.mzn";

array[int, int] of int: orders;
set of int: Customer = index_set_1of2(orders);
set of int: Product = index_set_2of2(orders);

array[Product] of var Product: made;
array[Product] of var Product: turn;
array[Customer] of var Product: first =
    [min(p in Product where orders[c, p] = 1)(turn[p]) | c in Customer];
array[Customer] of var Product: last =
    [max(p in Product where orders[c, p] = 1)(turn[p]) | c in Customer];

constraint inverse(made, turn);

solve :: int_search(made, input_order, indomain_min)
    minimize max(t in Product)(sum(c in Customer)(first[c] <= t /\ last[c] >= t));
