"""Each model and group as fielded: its upgrades, place and price."""
