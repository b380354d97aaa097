"""The pages of events: the players' page, handing in, an entry, and the organiser's desk."""
