"""Puzzles as puzz.link addresses. An address is only ever parsed, never fetched."""

from ...puzzles.puzzle import Address
from ..links import is_address
from .addresses import read_address, write_address
from .packing import Packed, grid_address, pack_numbers, pack_pieces, pack_regions
from .puzzles import address_of, with_addresses

__all__ = [
    "Address",
    "Packed",
    "address_of",
    "grid_address",
    "is_address",
    "pack_numbers",
    "pack_pieces",
    "pack_regions",
    "read_address",
    "with_addresses",
    "write_address",
]
