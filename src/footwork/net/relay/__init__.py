"""A relay, by which players reach a host that has no open port: its own end, a host's, and a guest's."""
