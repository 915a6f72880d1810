"""A verdict in words, made from the kernel's trace. No status depends on them."""
