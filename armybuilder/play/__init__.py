"""Games at the table: each one's snapshot of a force, its log, and who may play it."""
