"""The exact odds of one attack. Nothing here knows a game: each supplies a `Combat`.

`dice` is the arithmetic, `attack` what is asked and answered, and `request` the JSON form of a
question. `choices`, `loadouts`, `comparing` and `overview` are built on those, for pages.
"""
