% A job shop in which a step may take any machine on which its duration is not 0.
include "cumulative.mzn";

array[int, int, int] of int: duration;
set of int: Job = index_set_1of3(duration);
set of int: Step = index_set_2of3(duration);
set of int: Machine = index_set_3of3(duration);
int: horizon = sum(j in Job, s in Step)(max(duration[j, s, ..]));

array[Job, Step] of var 0..horizon: start;
array[Job, Step] of var Machine: machine;
var 0..horizon: makespan;

constraint forall(j in Job, s in Step)(
    machine[j, s] in {m | m in Machine where duration[j, s, m] > 0}
    /\ start[j, s] + [duration[j, s, m] | m in Machine][machine[j, s]]
        <= if s = max(Step) then makespan else start[j, s + 1] endif);
constraint forall(m in Machine)(cumulative(
    [start[j, s] | j in Job, s in Step where duration[j, s, m] > 0],
    [duration[j, s, m] | j in Job, s in Step where duration[j, s, m] > 0],
    [bool2int(machine[j, s] = m) | j in Job, s in Step where duration[j, s, m] > 0],
    1));

solve :: seq_search([
    int_search(array1d(machine), dom_w_deg, indomain_min),
    int_search(array1d(start) ++ [makespan], smallest, indomain_min)
]) minimize makespan;
