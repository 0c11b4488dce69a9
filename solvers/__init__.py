"""Back ends behind one interface, and the solve-block-solve loop."""
