"""A game's data: its records, their names and prices, and what the game says of itself."""
