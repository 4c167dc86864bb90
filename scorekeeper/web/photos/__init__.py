"""Photos of cards."""
