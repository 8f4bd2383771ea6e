"""Back ends, the protocol that they follow, and the registry that names them."""
