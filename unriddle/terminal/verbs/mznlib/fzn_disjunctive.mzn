predicate unriddle_no_overlap(array[int] of var int: starts, array[int] of var int: durations);
predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
    forall(i in index_set(duration))(duration[i] >= 0) /\ unriddle_no_overlap(start, duration);
