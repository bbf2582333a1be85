"""A game's messages as plain data, built from views."""
