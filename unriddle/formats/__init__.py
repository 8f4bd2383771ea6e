"""How people type: lines, tables, grids and the packing of addresses."""
