"""The pages "Finish my list" and "My shelf"."""
