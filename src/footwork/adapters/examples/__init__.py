"""A small game for each engine, and a server for any of them. They are for running and copying, not for importing."""
