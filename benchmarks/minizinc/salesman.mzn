% The shortest round trip through 11 towns.
include "alldifferent.mzn";
int: n = 11;
array[1..n, 1..n] of int: far = array2d(1..n, 1..n, [
    abs(i * i * 37 mod 101 - j * j * 37 mod 101) + abs(i * 59 mod 89 - j * 59 mod 89) | i, j in 1..n
]);
array[1..n] of var 1..n: town;
var int: trip = sum(i in 1..n)(far[town[i], town[i mod n + 1]]);
constraint town[1] = 1 /\ alldifferent(town);
solve :: int_search(town, input_order, indomain_min) minimize trip;
