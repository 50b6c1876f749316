"""Reads the maps of the Tiled editor."""
