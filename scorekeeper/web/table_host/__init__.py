"""What only the host of a table may do."""
