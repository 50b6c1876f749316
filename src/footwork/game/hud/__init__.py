"""What is written over the view, as numbers and text that either front can draw."""
