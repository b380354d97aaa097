"""Stat lines, weapons and UA limits, for both Blitz games. No construction rule is here."""
