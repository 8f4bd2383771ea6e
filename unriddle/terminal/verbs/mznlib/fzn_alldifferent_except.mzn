predicate unriddle_all_different_except(array[int] of var int: x, set of int: ignored);
predicate fzn_alldifferent_except(array[int] of var int: vs, set of int: S) =
    unriddle_all_different_except(vs, S);
