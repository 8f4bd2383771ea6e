"""Puzzles as puzz.link addresses. An address is only ever parsed, never fetched."""

from ..links import is_address
from .addresses import read_address, write_address
from .puzzles import address_of, with_addresses

__all__ = ["address_of", "is_address", "read_address", "with_addresses", "write_address"]
