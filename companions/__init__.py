"""What a genre tells the tools above it: how it is composed, taught, played and exchanged."""
