"""The compiled catalogue, and the shape of its records."""
