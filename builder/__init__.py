"""Builds footwork, for setup.py and run.py. It is no part of the package."""
