"""Readers for the files that users keep."""
