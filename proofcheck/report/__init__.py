"""Outcomes, for people and for programs."""
