"""Asks back ends questions, verifies their answers, and compares them with each other."""
