% A sudoku with no givens. The digits in each cage differ, and add up to its total.
include "all_different.mzn";

array[1..81] of int: cage;
array[int] of int: total;

array[1..9, 1..9] of var 1..9: grid;

constraint forall(i in 1..9)(all_different(grid[i, ..]) /\ all_different(grid[.., i]));
constraint forall(i, j in {0, 3, 6})(all_different([grid[i + r, j + c] | r, c in 1..3]));
constraint forall(k in index_set(total))(
    let {array[int] of var int: cells = [array1d(grid)[i] | i in 1..81 where cage[i] + 1 = k]} in
    all_different(cells) /\ sum(cells) = total[k]);

solve :: int_search(array1d(grid), dom_w_deg, indomain_split) satisfy;
