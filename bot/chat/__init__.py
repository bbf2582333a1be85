"""Talking to Discord: the client, the router, replies, and a screen's parts. It knows no game."""
