"""Signing up and in, and what an account holds."""
