"""Reports of public pages, and taking a page down, whatever kind of thing it shows."""
