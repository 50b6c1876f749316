"""Smoothed poses and camera motion, as numbers."""
