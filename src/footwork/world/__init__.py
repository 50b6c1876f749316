"""The level, and what moves in it."""
