"""A server process, and what stands around every request."""
