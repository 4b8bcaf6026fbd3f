"""The Duet's rules sheets."""
