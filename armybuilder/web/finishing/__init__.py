"""The pages "Auto-fill" and "My shelf"."""
