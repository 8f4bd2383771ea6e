"""Counting and listing solutions up to the symmetries that a model declares.

A symmetry is a permutation of (variable, value) pairs. A Structure says what a move of its nodes
does to its own. No back end knows of symmetries: this package asks for plain counts of the model
with more constraints, one for each conjugacy class. Those constraints equate variables with their
images. `frontier` merges such variables, so it sweeps the folded board.

`count` first shows that each generator is true, in the cheapest of three ways:

1. The generator only rearranges the model's constraints. That takes no search, and is usual.
2. With at most 100,000 solutions, it lists them and tests their images. That finds the classes too.
3. Otherwise it searches for a solution whose image breaks one of the constraints that were left
   over.
"""
