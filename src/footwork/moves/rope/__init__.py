"""The rope. The bow's arrow finds the anchor, `world.cord` keeps the path, and this is the character on the end."""
