% Each job takes its steps in order, and each machine takes one step at a time.
include "disjunctive.mzn";

array[int, int] of int: machine;
array[int, int] of int: duration;
set of int: Job = index_set_1of2(duration);
int: steps = card(index_set_2of2(duration));

array[Job, 1..steps] of var 0..sum(duration): start;
var 0..sum(duration): makespan;

constraint forall(j in Job, s in 1..steps - 1)(start[j, s] + duration[j, s] <= start[j, s + 1]);
constraint forall(j in Job)(start[j, steps] + duration[j, steps] <= makespan);
constraint forall(m in 0..steps - 1)(disjunctive(
    [start[j, s] | j in Job, s in 1..steps where machine[j, s] = m],
    [duration[j, s] | j in Job, s in 1..steps where machine[j, s] = m]));

solve :: int_search(array1d(start) ++ [makespan], smallest, indomain_min) minimize makespan;
