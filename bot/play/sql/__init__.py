"""Games and their players, in and out of their rows."""
