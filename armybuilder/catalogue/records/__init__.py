"""A game's records as plain values: comparing, merging, and keeping them in the tables."""
