"""Entering a round."""
