"""The catalogue: a puzzle per file, using only what a user's own puzzle may use."""
