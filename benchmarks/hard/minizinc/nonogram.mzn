% Each line has runs of filled cells of the given lengths. Clues are padded with 0.
include "regular.mzn";

array[int, int] of int: rows;
array[int, int] of int: columns;
set of int: N = index_set_1of2(rows);
int: blank = 1;
int: filled = 2;

array[N, N] of var blank..filled: grid;

% The states are the places in a pattern of runs and blanks, each blank of which may repeat.
predicate has_runs(array[int] of var int: line, array[int] of int: runs) = let {
    array[int] of int: pattern = [blank]
        ++ [if i = run then blank else filled endif | run in runs where run > 0, i in 0..run];
    int: last = length(pattern);
    array[int, int] of int: moves = array2d(1..last, blank..filled, [
        if state < last /\ pattern[min(state + 1, last)] = cell then state + 1
        elseif pattern[state] = blank /\ cell = blank then state
        else 0 endif
        | state in 1..last, cell in blank..filled]);
} in regular(line, last, 2, moves, 1, max(1, last - 1)..last);

constraint forall(i in N)(
    has_runs(grid[i, ..], rows[i, ..]) /\ has_runs(grid[.., i], columns[i, ..]));

solve :: int_search(array1d(grid), dom_w_deg, indomain_max) satisfy;
