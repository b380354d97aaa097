"""The changes that the checks propose."""
