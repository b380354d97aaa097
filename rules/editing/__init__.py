"""What a player can do to a force, and what is on offer to it. Start at `applying`."""
