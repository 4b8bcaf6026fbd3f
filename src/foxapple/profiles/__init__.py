"""All that is one player's: written to a file, merged with another's, or deleted."""
