"""Whether two models have the same solutions on what they share.

`links` says what each shared value of one model, the *source*, would be in the other, the *target*.
`definitions` works out the target's hidden variables from those, so that `restating` can turn its
rules into claims about the source. `entailment` strikes out the claims that plainly follow, and
`inclusion` searches for a solution that breaks any other. `race` gives turns to all that, both ways
round, and to listing and counting. `comparing` sees to names, objectives and assumed bounds.
"""
