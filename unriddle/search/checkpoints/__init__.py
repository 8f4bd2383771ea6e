"""The record of a count in pieces, and how it tells one model from another."""
