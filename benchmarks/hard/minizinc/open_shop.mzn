% Each job visits each machine, in any order. Neither does two things at once.
include "disjunctive.mzn";

array[int, int] of int: duration;
set of int: N = index_set_1of2(duration);

array[N, N] of var 0..sum(duration): start;
var 0..sum(duration): makespan;

constraint forall(i in N)(
    disjunctive(start[i, ..], duration[i, ..]) /\ disjunctive(start[.., i], duration[.., i]));
constraint forall(j, m in N)(start[j, m] + duration[j, m] <= makespan);

solve :: int_search(array1d(start) ++ [makespan], smallest, indomain_min) minimize makespan;
