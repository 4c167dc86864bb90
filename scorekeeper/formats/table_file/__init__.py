"""A whole table as one file, written and read a game at a time. docs/data.md describes it."""
