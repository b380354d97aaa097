"""Playing a game: its pages, the exchange of its log, and what makes the site work offline."""
