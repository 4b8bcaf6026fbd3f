"""Hints and reviews for 22 Apples, with their reasons."""
