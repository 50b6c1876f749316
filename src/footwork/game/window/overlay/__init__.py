"""What the window draws flat over the world."""
