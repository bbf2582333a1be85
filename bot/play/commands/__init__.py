"""The slash commands and controls of a game at a table."""
