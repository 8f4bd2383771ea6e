"""A model as clauses."""
