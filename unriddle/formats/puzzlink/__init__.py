"""Puzzles as puzz.link addresses. An address is only ever parsed, never fetched."""

from .addresses import is_address, read_address, write_address

__all__ = ["is_address", "read_address", "write_address"]
