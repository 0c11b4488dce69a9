"""Puzzle files, collections, and other tools' files and links."""
