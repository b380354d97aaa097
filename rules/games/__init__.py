"""One package for each game, each with the same file names for the same jobs."""
