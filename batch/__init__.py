"""Batch runs and their reports."""
