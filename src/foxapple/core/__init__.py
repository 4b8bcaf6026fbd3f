"""What all games share: the game protocol, errors, chance, parsing and records."""
