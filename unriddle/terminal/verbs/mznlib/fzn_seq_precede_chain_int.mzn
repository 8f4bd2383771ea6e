include "fzn_value_precede_int.mzn";
predicate fzn_seq_precede_chain_int(array[int] of var int: X) =
    if length(X) = 0 then true
    else unriddle_value_precedence(X, [value | value in 1..ub_array(X)]) endif;
