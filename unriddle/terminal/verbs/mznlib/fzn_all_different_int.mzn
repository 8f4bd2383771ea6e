predicate unriddle_all_different(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: xs) = unriddle_all_different(xs);
