"""What all models share: states, entries, factors, and the blocks that they are lowered to."""
