"""Builds and mends a navigator's graph."""
