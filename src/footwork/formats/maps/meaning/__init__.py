"""What a map's names and properties mean for a level."""
