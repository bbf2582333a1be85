"""Fits the computers' weights from nothing, by seeded play: `python -m scripts.fit GAME`."""
