"""Reads Wavefront OBJ."""
