"""Makes puzzles: draws an answer, reads every clue off it, and removes those that can go."""
