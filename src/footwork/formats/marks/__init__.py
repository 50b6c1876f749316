"""The `fw_` marks that say what an object is. They are a stored format: each released one keeps its meaning."""
