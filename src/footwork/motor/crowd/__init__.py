"""Keeps characters out of each other."""
