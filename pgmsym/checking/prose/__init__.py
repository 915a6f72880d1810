"""A verdict in words. The kernel never reads these, and no status depends on them."""
