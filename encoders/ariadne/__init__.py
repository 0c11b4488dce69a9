"""Ariadne's Lament and its parent, Yajilin."""
