"""What to draw of a planar game, for pygame and Arcade alike."""
