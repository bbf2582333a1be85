"""Quincunx: its rules, scoring, computer player and plans."""
