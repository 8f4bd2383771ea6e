% Take the most profitable items that fit in every dimension.
array[int, int] of int: weight;
array[int] of int: capacity;
array[int] of int: profit;
set of int: Item = index_set(profit);

array[Item] of var 0..1: taken;

constraint forall(d in index_set(capacity))(sum(i in Item)(weight[d, i] * taken[i]) <= capacity[d]);

array[int] of int: best_first =
    sort_by(Item, [1000 * sum(weight[.., i]) div profit[i] | i in Item]);

solve :: int_search([taken[i] | i in best_first], input_order, indomain_max)
    maximize sum(i in Item)(profit[i] * taken[i]);
