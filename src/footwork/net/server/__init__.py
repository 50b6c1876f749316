"""The authoritative end."""
