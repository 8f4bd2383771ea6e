"""Constraints and structures on networkx graphs."""
