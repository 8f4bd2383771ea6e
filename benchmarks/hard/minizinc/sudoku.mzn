% No row, column or box has a number twice. An empty cell is given as 0.
include "all_different.mzn";

array[int, int] of int: given;
set of int: N = index_set_1of2(given);
int: box = round(sqrt(card(N)));

array[N, N] of var N: grid;

constraint forall(i in N)(all_different(grid[i, ..]) /\ all_different(grid[.., i]));
constraint forall(i, j in 0..box - 1)(
    all_different([grid[box * i + r, box * j + c] | r, c in 1..box]));
constraint forall(r, c in N where given[r, c] > 0)(grid[r, c] = given[r, c]);

solve :: int_search(array1d(grid), first_fail, indomain_min) satisfy;
