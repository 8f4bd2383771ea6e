"""Proofs that a model has no solution, no better one, or no others. See docs/proof-format.md.

To audit the checker, read `state`, `inequalities`, `values`, `scheduling`, `graphs`, `steps` and
`checker`, in that order. `primitives` restates the lowered model for them, and `lines` reads the
file. `derivation` and `trimming` write proofs, and need not be trusted.
"""
