"""What both games share: the game protocol, errors, chance, reading and records."""
