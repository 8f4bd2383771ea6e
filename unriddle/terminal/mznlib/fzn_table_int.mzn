predicate unriddle_table(array[int] of var int: x, array[int] of int: cells);
predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
    unriddle_table(x, array1d(t));
