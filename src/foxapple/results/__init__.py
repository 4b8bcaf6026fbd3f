"""What a player has done, as a set of results that only grows, and the progress read from it."""
