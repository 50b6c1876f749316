"""The built-in levels that are Tiled maps, each beside its guide."""
