"""Counting and listing solutions up to the symmetries that a model declares."""
