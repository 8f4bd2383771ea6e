predicate unriddle_no_overlap_2d(array[int] of var int: xs, array[int] of var int: ys,
                                 array[int] of var int: widths, array[int] of var int: heights);
% MiniZinc lets a side be negative, and does not then take the rectangle to be empty.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
    if length(x) > 0 /\ forall(side in array1d(dx) ++ array1d(dy))(lb(side) >= 0)
    then unriddle_no_overlap_2d(x, y, dx, dy)
    else forall(a, b in index_set(x) where a < b)(
        exists(r in {a, b})(dx[r] = 0 \/ dy[r] = 0) \/ unriddle_apart(x, y, dx, dy, a, b)
    ) endif;

predicate unriddle_apart(array[int] of var int: x, array[int] of var int: y,
                         array[int] of var int: dx, array[int] of var int: dy, int: a, int: b) =
    exists(p, q in {a, b} where p != q)(x[p] + dx[p] <= x[q] \/ y[p] + dy[p] <= y[q]);
