"""Turns the shapes that users describe into triangles and outlines."""
