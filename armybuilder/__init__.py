"""Armybuilder: a web army builder and list validator for Heavy Gear miniatures games."""

__version__ = "0.1.0"
