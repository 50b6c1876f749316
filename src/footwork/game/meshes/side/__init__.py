"""Those of a planar level, seen from the side."""
