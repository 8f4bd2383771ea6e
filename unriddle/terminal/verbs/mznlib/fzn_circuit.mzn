predicate unriddle_circuit(int: first, array[int] of var int: x);
% In MiniZinc no node follows itself, even where it is the only one.
predicate fzn_circuit(array[int] of var int: xs) =
    if length(xs) <= 1 then length(xs) = 0 else unriddle_circuit(min(index_set(xs)), xs) endif;
