"""How large a game and a table may grow. A test compares these with docs/limits.md."""

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MAX_NAME = 40
MAX_ROUNDS = 500
MAX_CARDS = 240
MAX_POINTS = 1_000_000
MAX_ADJUSTMENTS = 20
MAX_REASON = 200
MAX_NOTE = 200
MAX_HOUSE_RULE = 300
MAX_HOUSE_RULES = 50
