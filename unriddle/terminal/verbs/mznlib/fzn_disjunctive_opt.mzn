predicate unriddle_optional_no_overlap(array[int] of var int: starts,
                                       array[int] of var int: durations,
                                       array[int] of var bool: present);
predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
    unriddle_optional_no_overlap(
        [if lb(bool2int(absent(each))) = 1 then 0 else deopt(each) endif | each in s],
        d, [occurs(each) | each in s]);
