"""The miniatures that each player owns."""
