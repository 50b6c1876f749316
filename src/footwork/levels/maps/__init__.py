"""The built-in levels that are Tiled maps."""
