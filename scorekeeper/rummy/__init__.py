"""The rules of the games: pure and immutable, with no input or output. Internal."""
