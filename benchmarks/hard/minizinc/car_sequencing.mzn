% Order the cars so that, in any `window` in a row, at `most` so many need each option.
% The kinds with the most options come first.
include "global_cardinality.mzn";

array[int] of int: demand;
array[int, int] of int: needs;
array[int] of int: most;
array[int] of int: window;
set of int: Kind = index_set(demand);
int: cars = sum(demand);

array[1..cars] of var Kind: line;

constraint global_cardinality(line, [k | k in Kind], demand);
constraint forall(o in index_set(most))(
    let {array[int] of var int: fitted = [needs[o, ..][kind] | kind in line]} in
    forall(i in 0..cars - window[o])(sum(j in 1..window[o])(fitted[i + j]) <= most[o])
    /\ sum(fitted) = sum(k in Kind)(demand[k] * needs[o, k])); % Implied.

solve :: int_search(line, input_order, indomain_min) satisfy;
