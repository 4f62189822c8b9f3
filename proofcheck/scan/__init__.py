"""Checking a manuscript as it stands. `checks` says what is to be decided, and `deciding` decides it."""
