"""The rope. The bow's arrow finds the anchor, `RopePath` keeps the path, and this is the character on the end."""
