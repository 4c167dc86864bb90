"""The history, with undo."""
