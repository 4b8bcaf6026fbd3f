"""A table and what can be done at it, as values and pure functions. Nothing here is saved."""
