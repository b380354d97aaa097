"""What a game tracks at the table, as data for the one script in `static/play/`.

`formulas` and `vocabulary` are the words that a game's `play.py` is written in, and `describe`
applies them to a force.
"""

from rules.play.describing import FORMAT, MOST_MODELS, TooManyModelsError, describe

__all__ = ["FORMAT", "MOST_MODELS", "TooManyModelsError", "describe"]
