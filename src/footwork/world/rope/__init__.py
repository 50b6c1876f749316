"""A taut line that wraps round the level."""
