"""Getting along without the server."""
