"""Quincunx in pictures."""
