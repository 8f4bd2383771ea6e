% The shortest tour from the depot, the first place, that visits each place while it is open.
include "circuit.mzn";

array[int, int] of int: distance;
array[int] of int: opens;
array[int] of int: closes;
set of int: Place = index_set(opens);

array[Place] of var Place: after;
array[Place] of var 0..max(closes): time;
array[Place] of var int: leg = [distance[p, ..][after[p]] | p in Place];

constraint circuit(after) /\ time[1] = 0;
constraint forall(p in Place)(
    time[p] in opens[p]..closes[p] /\ (after[p] = 1 \/ time[after[p]] >= time[p] + leg[p]));

solve :: seq_search([
    int_search(leg, max_regret, indomain_min),
    int_search(after, first_fail, indomain_min),
    int_search(time, smallest, indomain_min)
]) minimize sum(leg);
