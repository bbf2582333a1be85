"""Centrifuge: its rules, scoring, computer player and plans."""
