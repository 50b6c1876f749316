"""Trees of boxes, for finding what is near."""
