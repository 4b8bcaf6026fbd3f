"""Stored tables in play: seating people, saving each change with all it brings, and bots' turns."""
