"""The More page, and the players of an evening."""
