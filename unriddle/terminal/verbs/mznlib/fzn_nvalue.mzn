predicate unriddle_count_distinct(array[int] of var int: x, var int: count);
predicate fzn_nvalue(var int: n, array[int] of var int: x) = unriddle_count_distinct(x, n);
