"""A setter's tools, written once for all genres."""
