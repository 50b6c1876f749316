"""Input, the body, the Move interface, declared state and events."""
