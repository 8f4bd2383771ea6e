% Give each facility a site, for the least sum of flow times distance.
include "all_different.mzn";

array[int, int] of int: flow;
array[int, int] of int: distance;
set of int: N = index_set_1of2(flow);

array[N] of var N: site;

constraint all_different(site);

array[int] of int: busiest_first = sort_by(N, [-sum(flow[i, ..]) | i in N]);

solve :: int_search([site[i] | i in busiest_first], input_order, indomain_min)
    minimize sum(i, j in N where i < j /\ flow[i, j] > 0)(flow[i, j] * distance[site[i], site[j]]);
