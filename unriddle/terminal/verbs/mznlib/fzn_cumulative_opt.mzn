predicate unriddle_optional_cumulative(array[int] of var int: starts,
                                       array[int] of var int: durations,
                                       array[int] of var int: demands, var int: capacity,
                                       array[int] of var bool: present);
predicate fzn_cumulative_opt(array[int] of var opt int: s, array[int] of var int: d,
                             array[int] of var int: r, var int: b) =
    unriddle_optional_cumulative(
        [if lb(bool2int(absent(each))) = 1 then 0 else deopt(each) endif | each in s],
        d, r, b, [occurs(each) | each in s]);
