"""The browser player and workbench."""
