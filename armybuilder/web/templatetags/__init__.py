"""Template tags: the parts that several pages share."""
