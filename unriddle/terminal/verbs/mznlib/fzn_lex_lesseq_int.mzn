predicate unriddle_lex_leq(array[int] of var int: x, array[int] of var int: y);
predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) =
    unriddle_lex_leq(x, y);
