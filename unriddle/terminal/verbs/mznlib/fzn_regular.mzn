predicate unriddle_regular(array[int] of var int: x, int: states, int: letters,
                           array[int] of int: moves, int: start, set of int: final);
predicate fzn_regular(array[int] of var int: xs, int: Q, int: S,
                      array[int, int] of int: d, int: q0, set of int: F) =
    unriddle_regular(xs, Q, S, array1d(d), q0, F);
