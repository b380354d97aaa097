"""The words of a line, and the names of the game that they may spell."""
