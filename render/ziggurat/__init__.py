"""Ziggurat in pictures."""
