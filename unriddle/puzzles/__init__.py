"""What a puzzle is made with: @puzzle, the catalogue, clues and facts, and grids."""
