% Staff each shift exactly. Each nurse has a day of leave, and a limit on nights.
% A spell of work lasts 3 to 5 days, in which shifts never move earlier. A rest lasts 2 or 3.
include "global_cardinality.mzn";
include "regular.mzn";

array[int, int] of int: cover;
int: nights;
array[int] of int: leave;
set of int: Nurse = index_set(leave);
set of int: Day = index_set_1of2(cover);
int: off = 1;
int: night = 4;
set of int: Shift = off..night;

% The last shift, and the length of the spell of work or rest.
function int: state(int: shift, int: days) = 5 * (shift - 1) + days;
array[int, int] of int: moves = array2d(1..20, Shift, [
    if last = off /\ next = off then if days < 3 then state(off, days + 1) else 0 endif
    elseif last = off then if days >= 2 then state(next, 1) else 0 endif
    elseif next = off then if days >= 3 then state(off, 1) else 0 endif
    elseif next >= last /\ days < 5 then state(next, days + 1)
    else 0 endif
    | last in Shift, days in 1..5, next in Shift]);

array[Nurse, Day] of var Shift: roster;

constraint forall(n in Nurse)(
    regular(roster[n, ..], 20, 4, moves, state(off, 2), 1..20)
    /\ sum(d in Day)(roster[n, d] = night) <= nights
    /\ roster[n, leave[n] + 1] = off);
constraint forall(d in Day)(global_cardinality(roster[.., d], [s | s in Shift], cover[d, ..]));

solve :: int_search([roster[n, d] | d in Day, n in Nurse], first_fail, indomain_min) satisfy;
