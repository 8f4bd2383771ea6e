"""Other solvers' languages: FlatZinc, MiniZinc and CNF."""
