"""Pictures: a view in, PNG bytes out. Knows nothing of Discord, and has no public names."""
