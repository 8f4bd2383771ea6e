predicate unriddle_bin_packing(int: first, array[int] of var int: bins, array[int] of int: sizes,
                               array[int] of var int: loads);
predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin,
                               array[int] of int: w) =
    if length(load) = 0 then length(bin) = 0
    else unriddle_bin_packing(min(index_set(load)), bin, w, load) endif;
