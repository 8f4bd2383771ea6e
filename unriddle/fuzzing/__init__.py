"""Differential fuzzing: random models, on which every back end must match brute force."""

from .campaign import Findings, fuzz

__all__ = ["Findings", "fuzz"]
