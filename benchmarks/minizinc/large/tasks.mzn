% One machine: for each pair of tasks, one ends before the other starts.
int: n = 190;
array[1..n] of int: length = [1 + i * i mod 7 | i in 1..n];
array[1..n] of var 0..sum(length): start;
constraint forall(i, j in 1..n where i < j)(
  start[i] + length[i] <= start[j] \/ start[j] + length[j] <= start[i]);
solve :: int_search(start, smallest, indomain_min) satisfy;
