% Resource-constrained project scheduling.
include "cumulative.mzn";

array[int] of int: duration;
array[int, int] of int: demand;
array[int] of int: capacity;
array[int, int] of int: precedence;
set of int: Task = index_set(duration);

array[Task] of var 0..sum(duration): start;
var 0..sum(duration): makespan;

constraint forall(p in index_set_1of2(precedence))(
    let {int: before = precedence[p, 1] + 1; int: after = precedence[p, 2] + 1} in
    start[before] + duration[before] <= start[after]);
constraint forall(r in index_set(capacity))(
    cumulative(start, duration, demand[r, ..], capacity[r]));
constraint forall(t in Task)(start[t] + duration[t] <= makespan);

solve :: int_search(start ++ [makespan], smallest, indomain_min) minimize makespan;
