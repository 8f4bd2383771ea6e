% All placements of 11 queens.
include "alldifferent.mzn";
int: n = 11;
array[1..n] of var 1..n: q;
constraint alldifferent(q);
constraint alldifferent(i in 1..n)(q[i] + i);
constraint alldifferent(i in 1..n)(q[i] - i);
solve :: int_search(q, first_fail, indomain_min) satisfy;
