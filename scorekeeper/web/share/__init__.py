"""The table's links."""
