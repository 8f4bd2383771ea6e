predicate unriddle_cardinality_within(array[int] of var int: x, array[int] of int: values,
                                      array[int] of int: least, array[int] of int: most);
predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: lbound, array[int] of int: ubound) =
    if card(array2set(cover)) = length(cover)
    then unriddle_cardinality_within(x, cover, lbound, ubound)
    else forall(i in index_set(cover))(
        unriddle_cardinality_within(x, [cover[i]], [lbound[i]], [ubound[i]])
    ) endif;
