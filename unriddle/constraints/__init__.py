"""Functions and global constraints: for each, its meaning, decomposition and examples."""
