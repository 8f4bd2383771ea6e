% Each scope takes one of the triples that are allowed for it.
include "table.mzn";

int: n;
int: values;
array[int, int] of int: scopes;
array[int, int, int] of int: allowed;

array[0..n - 1] of var 0..values - 1: x;

constraint forall(c in index_set_1of2(scopes))(
    table([x[i] | i in scopes[c, ..]], allowed[c, .., ..]));

solve :: int_search(x, dom_w_deg, indomain_min) satisfy;
