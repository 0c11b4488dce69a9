"""Pictures in the terminal, and as SVG, PNG and PDF."""
