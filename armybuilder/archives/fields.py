"""The kinds of value that every part of a download may hold."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from armybuilder.tokens import ID_PATTERN

Id = Annotated[str, Meta(pattern=rf"^{ID_PATTERN}\Z")]
Moment = Annotated[datetime, Meta(tz=True)]

_YEARS = range(2000, 3000)


def check_moments(*moments: datetime | None) -> None:
    """For a `__post_init__`, since msgspec can't bound a date."""
    if any(one and (not one.tzinfo or one.year not in _YEARS) for one in moments):
        raise ValueError("a date is out of range")
