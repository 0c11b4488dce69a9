"""Batch runs: many puzzles through guarded workers, with resumable results and reports."""
