"""Foxapple: 22 Apples and The Fox in the Forest Duet."""
