% Six jobs visit five machines, each job in an order of its own.
int: jobs = 6;
int: steps = 5;
function int: machine(int: j, int: s) = (j + s * (1 + j mod 4)) mod steps;
function int: takes(int: j, int: s) = 1 + (7 * j * j + 5 * s * s + 3 * j * s) mod 9;
array[1..jobs, 1..steps] of var 0..150: start;
var 0..150: finish;
constraint forall(j in 1..jobs, s in 1..steps)(
    start[j, s] + takes(j, s) <= if s < steps then start[j, s + 1] else finish endif
);
constraint forall(j, k in 1..jobs, s, t in 1..steps where j < k /\ machine(j, s) = machine(k, t))(
    start[j, s] + takes(j, s) <= start[k, t] \/ start[k, t] + takes(k, t) <= start[j, s]
);
solve :: int_search(array1d(start) ++ [finish], dom_w_deg, indomain_split) minimize finish;
