"""Runs work in other processes and threads, and holds it to its limits."""
