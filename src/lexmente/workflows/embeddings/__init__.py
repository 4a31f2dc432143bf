"""Word vectors in the registry, and what is derived from them."""
