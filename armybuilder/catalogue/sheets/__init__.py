"""A game's units as a spreadsheet, and back."""
