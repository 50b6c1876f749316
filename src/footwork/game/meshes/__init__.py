"""Meshes and pictures, which the window and the page share. They are arrays, with no renderer."""
