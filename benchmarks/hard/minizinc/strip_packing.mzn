% Place rectangles, without turning them, in as short a length of a strip as can be.
include "cumulative.mzn";
include "diffn.mzn";

int: strip;
array[int] of int: width;
array[int] of int: height;
set of int: Piece = index_set(width);

array[Piece] of var 0..strip: x;
array[Piece] of var 0..sum(height): y;
var 0..sum(height): top;

constraint forall(p in Piece)(x[p] + width[p] <= strip /\ y[p] + height[p] <= top);
constraint diffn(x, y, width, height);
constraint cumulative(y, height, width, strip) /\ cumulative(x, width, height, top); % Implied.

solve :: seq_search([
    int_search(y ++ [top], smallest, indomain_min),
    int_search(x, smallest, indomain_min)
]) minimize top;
