"""Makes puzzles: draws an answer, reads every clue off it, and removes those that can go.

A *draft* is a puzzle with every clue, and one loop removes its optional clues. Givens are switched
by assumptions. Any other clues go through the puzzle's own function each time, which is slower, but
lets them mean anything. Where a full set leaves a second solution, the answer is drawn again only
near the difference.
"""
