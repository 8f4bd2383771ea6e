"""Modelling aids, built on the public names."""
