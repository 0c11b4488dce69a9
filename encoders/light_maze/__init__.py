"""The Light Maze."""
