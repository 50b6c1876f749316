"""Draws a planar level from the side."""
