"""The games' data: editable tables, and the immutable versions published from them."""
