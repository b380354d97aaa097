"""The vocabulary in which factions and sub-lists state their rules, and its compiler."""
