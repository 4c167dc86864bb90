"""A game as CSV: a column for each player, and a row for each round."""
