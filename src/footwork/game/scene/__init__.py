"""The game as things to draw: its cameras, effects and objects, and each frame's draw list."""
