"""Levels, profiles, state and events as bytes: for the network, recordings and the page."""
