"""Timed runs of back ends on instances: making them, storing them, and weighing them."""
