"""The window, its devices, and what is drawn flat on it."""
