"""Poses and cameras: a game as it is drawn between two ticks."""
