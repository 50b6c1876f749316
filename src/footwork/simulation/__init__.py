"""The order of a tick, and the state that it runs on."""
