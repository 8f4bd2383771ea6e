"""The hard suite: seeded instances that take CP-SAT seconds, stated natively and in MiniZinc."""
