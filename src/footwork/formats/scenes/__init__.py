"""3D files: their readers, and the assembly of a level from what those find."""
