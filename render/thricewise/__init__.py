"""Thricewise in pictures."""
