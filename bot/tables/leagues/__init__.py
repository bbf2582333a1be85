"""Leagues, as pure functions."""
