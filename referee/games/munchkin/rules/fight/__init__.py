"""A fight, from its first monster to the kill or the running."""
