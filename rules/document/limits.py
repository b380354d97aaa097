"""The size limits of the force format."""

FORMAT = 1
BODY_BYTES = 1024 * 1024
DEPTH = 32
GROUPS = 200
MODELS = 2000
# Entries of `upgrades` lists, whatever their `count`.
UPGRADES = 5000
COUNT = 2000
LIMIT = 1_000_000
TYPED_COST = 1_000_000_000
# With the limits above, this keeps any total within the 28 digits that Decimal adds exactly.
COST_PLACES = 15
NAME = 200
NOTES = 5000
