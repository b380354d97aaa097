"""A report as text, Markdown or PDF, and text read back. Plain Python over `rules`."""
