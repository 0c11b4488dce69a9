"""Geometry, puzzles, answers and constraint records. Standard library only."""
