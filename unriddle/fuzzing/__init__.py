"""Differential fuzzing: random models, on which every back end must match brute force."""
