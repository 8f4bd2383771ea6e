% Every series in which place i says how often i occurs.
int: n = 70;
array[0..n - 1] of var 0..n: s;
constraint forall(i in 0..n - 1)(s[i] = sum(j in 0..n - 1)(s[j] = i));
solve :: int_search(s, input_order, indomain_min) satisfy;
