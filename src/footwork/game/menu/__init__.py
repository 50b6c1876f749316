"""The window's pause menu, and the file of bindings that it edits."""
