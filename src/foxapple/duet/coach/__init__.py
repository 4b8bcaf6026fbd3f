"""Hints and reviews for the Duet, with their reasons."""
