include "fzn_diffn_nonstrict.mzn";
% Here an empty rectangle may not lie inside another.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
    if forall(side in array1d(dx) ++ array1d(dy))(lb(side) > 0)
    then fzn_diffn_nonstrict(x, y, dx, dy)
    else forall(a, b in index_set(x) where a < b)(unriddle_apart(x, y, dx, dy, a, b)) endif;
