"""The checks, which each yield findings."""
