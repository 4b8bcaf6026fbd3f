"""The Duet's four partners."""
