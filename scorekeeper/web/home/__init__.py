"""The first page, and setting up a table."""
