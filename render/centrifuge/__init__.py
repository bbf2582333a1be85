"""Centrifuge in pictures."""
