"""Hints, explanations and difficulty ratings."""
