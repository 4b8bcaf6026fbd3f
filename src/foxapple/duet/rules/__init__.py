"""The rules of the Duet, and what a seat can infer from its view. No I/O and no search."""
