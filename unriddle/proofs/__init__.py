"""Proofs that a model has no solution, no better one, or no others.

The design follows Flippo and others, "A multi-stage proof logging framework to certify the
correctness of CP solvers", and Gocht, McCreesh and Nordström, "An auditable constraint programming
solver".

To audit the checker, read `state`, `inequalities`, `values`, `scheduling`, `graphs`, `steps` and
`checker`, in that order. `primitives` restates the lowered model for them, and `lines` reads the
file. `derivation` and `trimming` write proofs, and need not be trusted.

The tests hold each rule to real solutions, forge proofs of false claims, and plant a fault in each
propagator. These make the long runs:

```sh
unriddle fuzz --solver learn --models 21000 --workers 2
UNRIDDLE_FORGERIES=10000 UNRIDDLE_CHANGES=10 scripts/test --all tests/proofs
```

A proof is ASCII text, which may be gzipped, and is checked a line at a time. This one shows that
`x < y` and `y < x` cannot both hold:

>>> from pathlib import Path
>>> from unriddle import Model, prove
>>> model = Model()
>>> x, y = model.int_var("x", 0, 2), model.int_var("y", 0, 2)
>>> model.add(x < y, y < x)
>>> _ = prove(model, "cycle.proof")
>>> print(Path("cycle.proof").read_text().strip())
{"format": "unriddle proof", "version": 1, "claim": "unsatisfiable", "model": "...", ...}
part ...
variable 1;2;0 2
variable 2;4;0 2
inequality 3;0;2 5;1 1;0
inequality 4;0;4 3;1 1;0
fact ...;3
fact ...;4
end ...
"""
