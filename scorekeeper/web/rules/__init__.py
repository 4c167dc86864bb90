"""The table's rules."""
