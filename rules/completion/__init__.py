"""Finishing a list (docs/completion.md). `search.complete` is the way in."""
