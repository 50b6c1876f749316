"""`footwork web`: a level as a static site."""
