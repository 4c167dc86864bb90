"""The referee and the rulebook."""
