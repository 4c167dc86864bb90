"""Draws scenes of cards and trains the photo reader on them. See README.md here."""
