"""A MiniZinc model in its own terms, by way of an installed MiniZinc."""
