"""The coach of 22 Apples: hints, comparisons, reviews and lessons, each with its reason."""
