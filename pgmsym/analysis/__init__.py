"""Questions that take many calls of `check`."""
