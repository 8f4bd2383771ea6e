predicate unriddle_table(array[int] of var int: x, array[int] of int: cells);
predicate fzn_table_int(array[int] of var int: xs, array[int, int] of int: tuples) =
    unriddle_table(xs, array1d(tuples));
