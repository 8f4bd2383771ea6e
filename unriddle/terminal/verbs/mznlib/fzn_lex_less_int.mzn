predicate unriddle_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y) =
    unriddle_lex_less(x, y);
