predicate unriddle_cardinality(array[int] of var int: x, array[int] of int: values,
                               array[int] of var int: counts);
predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover,
                                 array[int] of var int: counts) =
    if card(array2set(cover)) = length(cover) then unriddle_cardinality(x, cover, counts)
    else sum(counts) <= length(x)
        /\ forall(i in index_set(cover))(unriddle_cardinality(x, [cover[i]], [counts[i]])) endif;
