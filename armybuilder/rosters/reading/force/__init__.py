"""What the lines add up to: the game and faction, the groups and their models, the total."""
