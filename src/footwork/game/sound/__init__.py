"""Sounds: what they are, when they are heard, and the device that plays them."""
