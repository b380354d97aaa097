"""The compiled catalogue, with the part that is borrowed from Blitz Beta."""
