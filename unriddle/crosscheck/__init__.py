"""Asks several back ends, weighs their answers against each other, and times them."""
