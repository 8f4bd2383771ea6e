% Put each item in a bin, and overfill none. The heaviest items come first.
array[int] of int: weight;
int: bins;
int: capacity;
set of int: Item = index_set(weight);

array[Item] of var 1..bins: place;
array[1..bins] of var 0..capacity: load;

constraint forall(b in 1..bins)(load[b] = sum(i in Item)(weight[i] * (place[i] = b)));
constraint sum(load) = sum(weight); % Implied.
constraint forall(i in 1..bins)(place[i] <= i); % The bins are all alike.

solve :: int_search(place, first_fail, indomain_min) satisfy;
