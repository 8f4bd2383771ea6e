predicate unriddle_inverse(array[int] of var int: f, int: first_of_g,
                           array[int] of var int: g, int: first_of_f);
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
    if length(f) != length(invf) \/ length(f) = 0 then length(f) = length(invf)
    else unriddle_inverse(f, min(index_set(invf)), invf, min(index_set(f))) endif;
