"""Recordings: a simulation's every tick in a file, to watch, to race, and to simulate again."""
