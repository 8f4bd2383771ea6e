predicate unriddle_circuit(int: first, array[int] of var int: x);
% In MiniZinc no node follows itself, even where it is the only one.
predicate fzn_circuit(array[int] of var int: x) =
    if length(x) <= 1 then length(x) = 0 else unriddle_circuit(min(index_set(x)), x) endif;
