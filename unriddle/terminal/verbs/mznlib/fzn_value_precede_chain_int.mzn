include "fzn_value_precede_int.mzn";
predicate fzn_value_precede_chain_int(array[int] of int: T, array[int] of var int: X) =
    if card(array2set(T)) = length(T) then unriddle_value_precedence(X, T)
    else forall(i in index_set(T) where i > min(index_set(T)))(
        fzn_value_precede_int(T[i - 1], T[i], X)
    ) endif;
