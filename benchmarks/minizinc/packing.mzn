% Spread 14 parcels over four vans, so that the heaviest van is as light as can be.
int: n = 14;
array[1..n] of int: weight = [100 + i * i * i * 61 mod 397 | i in 1..n];
array[1..n] of var 1..4: van;
array[1..4] of var int: load = [sum(i in 1..n)(weight[i] * (van[i] = v)) | v in 1..4];
var int: heaviest = max(load);
constraint van[1] = 1 /\ sum(load) = sum(weight);
solve :: int_search(van, input_order, indomain_min) minimize heaviest;
