"""The compiled catalogue, and the rules in it that bind one kind of force."""
