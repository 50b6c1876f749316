"""The only code that changes a position: contacts, sliding, steps and ground."""
