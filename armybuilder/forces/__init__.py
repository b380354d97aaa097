"""Stored forces, their revisions and who may edit them. Only `store` writes them."""
