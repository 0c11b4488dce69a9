"""Totally Rooked and its parent, Akari."""
