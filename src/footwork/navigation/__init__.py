"""Routes, agents and the solver. All that they know of a profile comes from simulating it."""
