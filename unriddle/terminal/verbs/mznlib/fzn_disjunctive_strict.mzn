include "fzn_disjunctive.mzn";
% MiniZinc sends tasks here if none can be empty. If one can, it may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    if forall(each in d)(lb(each) > 0) then fzn_disjunctive(s, d)
    else forall(a, b in index_set(s) where a < b)(s[a] + d[a] <= s[b] \/ s[b] + d[b] <= s[a]) endif;
