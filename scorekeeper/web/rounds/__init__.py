"""One round in detail."""
