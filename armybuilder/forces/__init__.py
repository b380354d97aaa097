"""Stored forces, their revisions and who may edit them. The only writer of them."""
