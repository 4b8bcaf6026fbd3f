"""Web Push: word of a turn, a challenge or a message, for a player whose page is closed."""
