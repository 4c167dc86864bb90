"""Ending a game, and starting the next."""
