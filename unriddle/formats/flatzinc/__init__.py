"""FlatZinc, in and out."""
