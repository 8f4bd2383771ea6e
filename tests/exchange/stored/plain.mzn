array[0..2] of var 1..4: q; var bool: low; var 1..9: seven; var 1..4: same;
constraint forall(i in 0..1)(q[i] < q[i + 1]) /\ (low <-> q[1] < 3);
constraint seven = 7 /\ same = q[0];
constraint let {var 1..4: hidden} in hidden < q[2];
