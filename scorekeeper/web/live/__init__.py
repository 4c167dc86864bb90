"""The scorecard that a whole table shares, and what it draws."""
