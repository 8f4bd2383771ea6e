predicate unriddle_value_precedence(array[int] of var int: x, array[int] of int: values);
% No value can appear before itself.
predicate fzn_value_precede_int(int: s, int: t, array[int] of var int: x) =
    if s = t then forall(each in x)(each != t) else unriddle_value_precedence(x, [s, t]) endif;
