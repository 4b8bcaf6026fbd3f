"""The Duet's rules sheet."""
