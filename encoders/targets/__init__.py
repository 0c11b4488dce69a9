"""Targets and its parent, Star Battle."""
