"""The supervisor of everything that can outlast its deadline."""
