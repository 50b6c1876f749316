"""Sounds: what they are, and when they are heard."""
