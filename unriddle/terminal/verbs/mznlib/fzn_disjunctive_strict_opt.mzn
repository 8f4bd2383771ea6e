include "fzn_disjunctive_opt.mzn";
% Here an empty task may not lie inside another.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
    if forall(each in d)(lb(each) > 0) then fzn_disjunctive_opt(s, d)
    else forall(a, b in index_set(s) where a < b)(
        occurs(s[a]) /\ occurs(s[b]) ->
            exists(p, q in {a, b} where p != q)(deopt(s[p]) + d[p] <= deopt(s[q]))
    ) endif;
