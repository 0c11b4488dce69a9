"""The genres, and the kit that they are built from."""
