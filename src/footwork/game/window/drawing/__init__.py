"""Draws a scene with OpenGL, in 3D or from the side."""
