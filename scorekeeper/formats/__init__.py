"""The files that Scorekeeper reads and writes."""
