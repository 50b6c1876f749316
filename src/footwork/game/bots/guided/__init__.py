"""Bots that follow a built-in level's guide."""
