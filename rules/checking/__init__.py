"""A Force to a Report: the verdict, and fixes that are proven by trying them."""
