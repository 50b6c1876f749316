"""Declared state and settings: the one way that anything is saved, restored, hashed, sent and stored."""
