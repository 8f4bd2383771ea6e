predicate unriddle_cumulative(array[int] of var int: starts, array[int] of var int: durations,
                              array[int] of var int: demands, var int: capacity);
predicate fzn_cumulative(array[int] of var int: start, array[int] of var int: duration,
                         array[int] of var int: resource, var int: capacity) =
    unriddle_cumulative(start, duration, resource, capacity);
