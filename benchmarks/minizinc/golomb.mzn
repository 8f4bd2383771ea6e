% The shortest Golomb ruler with 9 marks.
include "alldifferent.mzn";
int: n = 9;
array[1..n] of var 0..n * n: mark;
array[int] of var 1..n * n: gap = [mark[j] - mark[i] | i in 1..n, j in i + 1..n];
constraint mark[1] = 0 /\ alldifferent(gap);
solve :: int_search(mark, input_order, indomain_min) minimize mark[n];
