"""One short function for each use case. Nothing else commits. Internal."""
