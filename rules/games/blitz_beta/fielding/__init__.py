"""Each model and squad as fielded: its upgrades, stats and price."""
