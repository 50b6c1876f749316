"""A search over real inputs for a run that reaches a goal."""
