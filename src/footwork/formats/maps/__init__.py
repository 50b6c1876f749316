"""Makes a planar level of a map, whichever editor saved it."""
