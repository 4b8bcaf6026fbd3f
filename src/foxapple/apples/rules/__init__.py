"""The rules of 22 Apples: states, views, notation and dealing. No I/O and no search."""
