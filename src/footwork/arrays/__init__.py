"""NumPy's side of the calls that take many of a thing."""
