% Products, reified comparisons and clauses, with a new variable for each.
int: n = 15000;
array[1..n] of var 0..9: x;
constraint forall(i in 1..n - 2)(x[i] + x[i + 1] != x[i + 2] \/ x[i] * x[i + 1] < 20);
constraint sum(x) <= 4 * n;
solve :: int_search(x, input_order, indomain_min) satisfy;
