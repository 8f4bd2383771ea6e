% Counting and lookups: each day needs enough people on each shift, and some shifts cannot follow others.
int: people = 60;
int: days = 100;
array[0..3] of int: rest_needed = array1d(0..3, [0, 1, 1, 2]);
array[1..people, 1..days] of var 0..3: shift;
constraint forall(d in 1..days, s in 1..3)(sum(p in 1..people)(shift[p, d] = s) <= 8);
constraint forall(p in 1..people, d in 1..days - 1)(
  rest_needed[shift[p, d]] + rest_needed[shift[p, d + 1]] <= 3);
solve :: int_search([shift[p, d] | d in 1..days, p in 1..people], input_order, indomain_max) satisfy;
