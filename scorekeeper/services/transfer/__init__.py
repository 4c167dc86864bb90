"""Taking games and tables out as files, and bringing them in. See docs/data.md."""
