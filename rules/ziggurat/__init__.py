"""Ziggurat Demolition Throwdown: its rules, computer player and plans."""
