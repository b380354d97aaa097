"""One line read into steps: headings, and entries that ask for models."""
